// Finds the lane vectors whose lanes differ from one another by amounts known at compile time.
#ifndef SIMT_OPTIMIZER_PATTERNS_H
#define SIMT_OPTIMIZER_PATTERNS_H

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <llvm/Support/KnownBits.h>

#include "ir.h"

namespace simt
{

// An optimistic data-flow analysis, so that a pattern survives a loop that adds a stride to it.
class Patterns
{
  public:
    // Gives the pattern to assume for an instruction, if any.
    using Premise = MaybePattern (*)(const Patterns &, llvm::Instruction &);

    explicit Patterns(llvm::Function &function, Premise premise = nullptr)
        : warp_rows(is_kernel(function, "FOUR_ROWS") ? quarter_warps : half_warps),
          layout(function.getParent()->getDataLayout()), premise(premise)
    {
        const llvm::ReversePostOrderTraversal<llvm::Function *> blocks(&function);
        for (bool changed = true; changed;) {
            changed = false;
            for (llvm::BasicBlock *block : blocks)
                for (llvm::Instruction &instruction : *block)
                    changed |= is_warp_vector(&instruction) && update(instruction);
        }
    }

    Rows rows() const
    {
        return warp_rows;
    }

    MaybePattern of(const llvm::Value *value) const
    {
        if (!is_warp_vector(value))
            return {};
        if (const auto *constant = llvm::dyn_cast<llvm::Constant>(value))
            return of_constant(*constant);
        return known.lookup(value);
    }

    bool is_row_uniform(const llvm::Value *value) const
    {
        const MaybePattern pattern = of(value);
        return pattern && pattern->is_row_uniform();
    }

    // Whether the steps between a result's lanes follow from those of the operands.
    bool is_linear(const llvm::Instruction &instruction) const
    {
        switch (instruction.getOpcode()) {
        case llvm::Instruction::Add:
        case llvm::Instruction::Sub:
            return true;
        case llvm::Instruction::Mul:
            return is_row_uniform(instruction.getOperand(0)) ||
                   is_row_uniform(instruction.getOperand(1));
        case llvm::Instruction::Shl:
            return is_row_uniform(instruction.getOperand(1));
        default:
            return false;
        }
    }

    // Whether the lanes are a short range that may lie anywhere. A constant such as laneIdx is not:
    // what that is compared with usually falls amid its lanes.
    bool is_range(const llvm::Value *value) const
    {
        const MaybePattern pattern = of(value);
        return pattern && !llvm::isa<llvm::Constant>(value) &&
               pattern->spread(0, warp_lanes, false);
    }

  private:
    const Rows warp_rows;
    const llvm::DataLayout &layout;
    const Premise premise;
    llvm::DenseMap<const llvm::Value *, MaybePattern> known;

    static unsigned width_of(const llvm::Value *value)
    {
        return value->getType()->getScalarSizeInBits();
    }

    // A pattern only ever gets weaker, which is what ends the iteration.
    bool update(llvm::Instruction &instruction)
    {
        const MaybePattern found = infer(instruction);
        const auto [entry, is_new] = known.try_emplace(&instruction, found);
        const MaybePattern before = entry->second;
        entry->second = join(before, found);
        return is_new || !(entry->second == before);
    }

    MaybePattern of_constant(const llvm::Constant &constant) const
    {
        if (constant.getType()->isFPOrFPVectorTy() && constant.getSplatValue())
            return Pattern::uniform(warp_rows, width_of(&constant), 0, true);
        Pattern::Offsets lanes{};
        for (unsigned lane = 0; lane < warp_lanes; lane++) {
            const auto *element =
                llvm::dyn_cast_or_null<llvm::ConstantInt>(constant.getAggregateElement(lane));
            if (!element)
                return {};
            lanes[lane] = element->getZExtValue();
        }
        return Pattern::constant(warp_rows, width_of(&constant), lanes);
    }

    Pattern uniform(const llvm::Value *value, bool rows_agree) const
    {
        if (!value->getType()->isIntOrIntVectorTy())
            return Pattern::uniform(warp_rows, width_of(value), 0, rows_agree);
        const llvm::Value *scalar = llvm::getSplatValue(value);
        const llvm::KnownBits bits = llvm::computeKnownBits(scalar ? scalar : value, layout);
        return Pattern::uniform(warp_rows, width_of(value), bits.countMinTrailingZeros(),
                                rows_agree);
    }

    MaybePattern infer(llvm::Instruction &instruction) const
    {
        if (MaybePattern assumed = premise ? premise(*this, instruction) : std::nullopt)
            return assumed;
        if (const auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
            return of_phi(*phi);
        // LLVM makes one of these out of a branch around a loop's step.
        if (llvm::isa<llvm::SelectInst>(instruction) &&
            !instruction.getOperand(0)->getType()->isVectorTy())
            return join(of(instruction.getOperand(1)), of(instruction.getOperand(2)));
        if (const auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction))
            return broadcasts(*shuffle, warp_rows)
                       ? MaybePattern(uniform(shuffle, broadcasts(*shuffle, {warp_lanes})))
                       : MaybePattern();
        if (!is_lanewise(instruction) && !llvm::isa<llvm::MinMaxIntrinsic>(instruction))
            return {};
        if (MaybePattern pattern = of_arithmetic(instruction))
            return pattern;
        bool rows_agree = true;
        for (const llvm::Value *operand : instruction.operands()) {
            if (!operand->getType()->isVectorTy())
                continue;
            if (!is_row_uniform(operand))
                return {};
            rows_agree &= of(operand)->gap() == uint64_t{0};
        }
        return uniform(&instruction, rows_agree);
    }

    MaybePattern of_phi(const llvm::PHINode &phi) const
    {
        MaybePattern result;
        bool is_first = true;
        for (const llvm::Value *incoming : phi.incoming_values()) {
            if (llvm::isa<llvm::Instruction>(incoming) && !known.count(incoming))
                continue;
            result = is_first ? of(incoming) : join(result, of(incoming));
            is_first = false;
        }
        return result;
    }

    static bool broadcasts(const llvm::ShuffleVectorInst &shuffle, Rows within)
    {
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            if (shuffle.getMaskValue(lane) < 0 ||
                shuffle.getMaskValue(lane) != shuffle.getMaskValue(within.start_of(lane)))
                return false;
        return true;
    }

    MaybePattern of_arithmetic(const llvm::Instruction &instruction) const
    {
        using llvm::Instruction;
        const MaybePattern a = of(instruction.getOperand(0));
        if (!a || !instruction.getOperand(0)->getType()->isIntOrIntVectorTy())
            return {};
        if (llvm::isa<llvm::TruncInst, llvm::ZExtInst, llvm::SExtInst>(instruction))
            return a->resized(width_of(&instruction), llvm::isa<llvm::SExtInst>(instruction));
        const MaybePattern b = llvm::isa<llvm::BinaryOperator>(instruction)
                                   ? of(instruction.getOperand(1))
                                   : MaybePattern();
        if (!b)
            return {};
        switch (instruction.getOpcode()) {
        case Instruction::Add:
            return a->plus(*b, 1);
        case Instruction::Sub:
            return a->plus(*b, UINT64_MAX);
        case Instruction::Mul:
            return a->times(*b);
        case Instruction::Shl:
            return a->shifted_left(*b);
        case Instruction::LShr:
            return a->shifted_right(*b, false);
        case Instruction::AShr:
            return a->shifted_right(*b, true);
        case Instruction::And:
            return a->bitwise(*b, std::bit_and<>());
        case Instruction::Or:
            return adds(instruction, *b) ? a->plus(*b, 1) : a->bitwise(*b, std::bit_or<>());
        case Instruction::Xor:
            return adds(instruction, *b) ? a->plus(*b, 1) : a->bitwise(*b, std::bit_xor<>());
        default:
            return {};
        }
    }

    // LLVM writes a sum that cannot carry as `or`, and one that flips the sign bit as `xor`.
    bool adds(const llvm::Instruction &instruction, const Pattern &right) const
    {
        if (instruction.getOpcode() == llvm::Instruction::Xor)
            return right.scalar() == uint64_t{1} << (width_of(&instruction) - 1);
        if (instruction.hasPoisonGeneratingFlags()) // The only one that `or` has is `disjoint`.
            return true;
        return llvm::KnownBits::haveNoCommonBitsSet(
            llvm::computeKnownBits(instruction.getOperand(0), layout),
            llvm::computeKnownBits(instruction.getOperand(1), layout));
    }
};

} // namespace simt

#endif
