// Removes the branches that skip a little arithmetic when no lane is on. Whether any lane takes a
// branch is hard to predict, and with an empty mask the arithmetic changes nothing.
#ifndef SIMT_OPTIMIZER_SKIPS_H
#define SIMT_OPTIMIZER_SKIPS_H

#include <llvm/Analysis/ValueTracking.h>

#include "mask_facts.h"

namespace simt
{

// Follows the way that is meant for some lanes with none, to see if it ends as the skip does.
class EmptyRun
{
  public:
    EmptyRun(llvm::BasicBlock &origin, const MaskTest &test, const llvm::DominatorTree &order)
        : origin(origin), test(test), order(order)
    {
        values[test.mask] = llvm::Constant::getNullValue(test.mask->getType());
    }

    bool changes_nothing()
    {
        llvm::BasicBlock *last = &origin;
        llvm::SmallPtrSet<const llvm::BasicBlock *, 8> seen;
        for (llvm::BasicBlock *block = test.if_any; block != test.if_none;) {
            if (!block || order.dominates(block, &origin) || !seen.insert(block).second ||
                !execute(*block, last))
                return false;
            last = std::exchange(block, successor_of(*block));
        }
        return llvm::all_of(test.if_none->phis(), [&](llvm::PHINode &phi) {
            return value_of(phi.getIncomingValueForBlock(last)) ==
                   value_of(phi.getIncomingValueForBlock(&origin));
        });
    }

  private:
    // About what a mispredicted branch costs, in operations on a whole warp.
    static constexpr unsigned max_work = 16;
    static constexpr int max_depth = 8;

    llvm::BasicBlock &origin;
    const MaskTest test;
    const llvm::DominatorTree &order;
    llvm::DenseMap<llvm::Value *, llvm::Value *> values;
    unsigned work = 0;

    bool execute(llvm::BasicBlock &block, const llvm::BasicBlock *last)
    {
        for (llvm::PHINode &phi : block.phis()) {
            llvm::Value *incoming = value_of(phi.getIncomingValueForBlock(last));
            values[&phi] = incoming;
        }
        for (const llvm::Instruction &instruction : block.instructionsWithoutDebug()) {
            if (llvm::isa<llvm::PHINode>(instruction) || instruction.isTerminator())
                continue;
            if (!llvm::isSafeToSpeculativelyExecute(&instruction))
                return false;
            const bool is_slow = instruction.getOpcode() == llvm::Instruction::FDiv ||
                                 is_intrinsic(instruction, llvm::Intrinsic::sqrt);
            if (instruction.getType()->isVectorTy() && !llvm::isa<llvm::BitCastInst>(instruction))
                work += is_slow ? max_work / 2 : 1;
        }
        return work <= max_work;
    }

    // Null if it is not known.
    llvm::BasicBlock *successor_of(llvm::BasicBlock &block)
    {
        const std::optional<MaskTest> next = mask_test_of(block);
        if (!next)
            return block.getSingleSuccessor();
        llvm::Value *mask = value_of(next->mask);
        if (llvm::PatternMatch::match(mask, llvm::PatternMatch::m_Zero()))
            return next->if_none;
        return MaskFacts(order).has_lanes(mask, &origin) ? next->if_any : nullptr;
    }

    // A simpler value that is the same when the mask is empty, or else the value itself.
    llvm::Value *value_of(llvm::Value *value, int depth = 0)
    {
        using namespace llvm::PatternMatch;
        if (llvm::Value *known = values.lookup(value))
            return known;
        auto *instruction = llvm::dyn_cast<llvm::Instruction>(value);
        if (!llvm::isa_and_nonnull<llvm::BinaryOperator, llvm::CastInst, llvm::SelectInst>(
                instruction) ||
            depth == max_depth)
            return value;
        llvm::SmallVector<llvm::Value *, 3> operands;
        for (llvm::Value *operand : instruction->operands())
            operands.push_back(value_of(operand, depth + 1));
        llvm::Value *simpler = fold(*instruction, operands);
        return simpler ? simpler : value;
    }

    static llvm::Value *fold(llvm::Instruction &instruction, llvm::ArrayRef<llvm::Value *> operands)
    {
        const auto *first = llvm::dyn_cast<llvm::Constant>(operands.front());
        if (llvm::isa<llvm::SelectInst>(instruction)) {
            if (operands[1] == operands[2] || (first && first->isNullValue()))
                return operands[2];
            return first && first->isAllOnesValue() ? operands[1] : nullptr;
        }
        llvm::Type *type = instruction.getType();
        if (llvm::isa<llvm::CastInst>(instruction))
            return first && first->isNullValue() ? llvm::Constant::getNullValue(type) : nullptr;
        const unsigned opcode = instruction.getOpcode();
        if (!type->isIntOrIntVectorTy())
            return nullptr;
        if (llvm::Value *absorber = llvm::ConstantExpr::getBinOpAbsorber(opcode, type);
            llvm::is_contained(operands, absorber))
            return absorber;
        const llvm::Value *identity = llvm::ConstantExpr::getBinOpIdentity(opcode, type, true);
        if (operands[1] == identity)
            return operands[0];
        return operands[0] == identity && instruction.isCommutative() ? operands[1] : nullptr;
    }
};

inline bool remove_skips(llvm::Function &function)
{
    restore_mask_tests(function);
    llvm::DominatorTree order(function);
    bool changed = false;
    // From the inside out, since an inner skip may be all that is unknown about an outer.
    for (llvm::BasicBlock *block : llvm::to_vector<32>(llvm::post_order(&function))) {
        const std::optional<MaskTest> test = mask_test_of(*block);
        if (!test || !EmptyRun(*block, *test, order).changes_nothing())
            continue;
        test->if_none->removePredecessor(block, true);
        block->getTerminator()->eraseFromParent();
        llvm::IRBuilder<>(block).CreateBr(test->if_any);
        order.deleteEdge(block, test->if_none);
        changed = true;
    }
    return changed;
}

} // namespace simt

#endif
