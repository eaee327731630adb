// What can be proved of a mask, whether it is held as 32 bits or as 32 booleans.
#ifndef SIMT_OPTIMIZER_MASK_FACTS_H
#define SIMT_OPTIMIZER_MASK_FACTS_H

#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

#include "ir.h"

namespace simt
{

inline bool is_mask(const llvm::Value *value)
{
    return value->getType()->isIntegerTy(warp_lanes) ||
           (is_warp_vector(value) && value->getType()->isIntOrIntVectorTy(1));
}

// The same value for both forms of a mask.
inline llvm::Value *mask_behind(llvm::Value *mask)
{
    const auto *cast = llvm::dyn_cast<llvm::BitCastInst>(mask);
    return cast && is_mask(cast->getOperand(0)) ? mask_behind(cast->getOperand(0)) : mask;
}

// A branch on whether a mask has any lane.
struct MaskTest {
    llvm::Value *mask;
    llvm::BasicBlock *if_none;
    llvm::BasicBlock *if_any;
};

inline std::optional<MaskTest> mask_test_of(llvm::BasicBlock &block)
{
    using namespace llvm::PatternMatch;
    MaskTest test{};
    llvm::CmpInst::Predicate predicate{};
    if (!match(block.getTerminator(),
               m_Br(m_ICmp(predicate, m_Value(test.mask), m_Zero()), test.if_none, test.if_any)) ||
        !llvm::CmpInst::isEquality(predicate) || !is_mask(test.mask) || test.if_none == test.if_any)
        return {};
    if (predicate == llvm::CmpInst::ICMP_NE)
        std::swap(test.if_none, test.if_any);
    test.mask = mask_behind(test.mask);
    return test;
}

// Newer versions of LLVM turn a test for an empty `a ^ b` into `a == b`.
inline void restore_mask_tests(llvm::Function &function)
{
    for (llvm::Instruction &rest : llvm::instructions(function)) {
        using namespace llvm::PatternMatch;
        llvm::Value *a = nullptr;
        llvm::Value *b = nullptr;
        if (!rest.getType()->isIntegerTy(warp_lanes) ||
            !match(&rest, m_Xor(m_Value(a), m_Value(b))) ||
            !match(a, m_c_And(m_Specific(b), m_Value())))
            continue;
        for (llvm::Instruction &test :
             llvm::make_range(rest.getIterator(), rest.getParent()->end())) {
            if (llvm::CmpInst::Predicate predicate{};
                match(&test, m_c_ICmp(predicate, m_Specific(a), m_Specific(b))) &&
                llvm::CmpInst::isEquality(predicate)) {
                test.setOperand(0, &rest);
                test.setOperand(1, llvm::Constant::getNullValue(rest.getType()));
            }
        }
    }
}

class MaskFacts
{
  public:
    explicit MaskFacts(const llvm::DominatorTree &order) : order(order)
    {
    }

    // Whether a mask has a lane whenever control leaves `block` for `next`, or at all if that is
    // null.
    bool has_lanes(llvm::Value *mask, llvm::BasicBlock *block,
                   const llvm::BasicBlock *next = nullptr, int depth = 0) const
    {
        mask = mask_behind(mask);
        if (const auto *constant = llvm::dyn_cast<llvm::Constant>(mask))
            return constant->isAllOnesValue();
        for (const llvm::DomTreeNode *node = order.getNode(block); node; node = node->getIDom()) {
            const std::optional<MaskTest> test = mask_test_of(*node->getBlock());
            if (test && test->mask == mask &&
                (node->getBlock() == block
                     ? test->if_any == next
                     : order.dominates({node->getBlock(), test->if_any}, block)))
                return true;
        }
        auto *phi = llvm::dyn_cast<llvm::PHINode>(mask);
        return phi && depth < max_phi_depth &&
               llvm::all_of(phi->incoming_values(), [&](const llvm::Use &incoming) {
                   return has_lanes(incoming, phi->getIncomingBlock(incoming), phi->getParent(),
                                    depth + 1);
               });
    }

    // Whether every lane of one mask is in another.
    bool is_within(llvm::Value *mask, llvm::Value *outer, int depth = 0) const
    {
        using namespace llvm::PatternMatch;
        mask = mask_behind(mask);
        outer = mask_behind(outer);
        if (mask == outer || match(mask, m_Zero()))
            return true;
        if (depth == max_depth)
            return false;
        const auto within = [&](llvm::Value *part) { return is_within(part, outer, depth + 1); };
        llvm::Value *a = nullptr;
        llvm::Value *b = nullptr;
        if (match(mask, m_And(m_Value(a), m_Value(b))) ||
            match(mask, m_LogicalAnd(m_Value(a), m_Value(b))))
            return (is_mask(a) && within(a)) || within(b);
        if (match(mask, m_Or(m_Value(a), m_Value(b))) ||
            match(mask, m_Xor(m_Value(a), m_Value(b))) ||
            match(mask, m_Select(m_Value(), m_Value(a), m_Value(b))))
            return within(a) && within(b);
        // An earlier phi could bring the lanes that the outer mask had in an earlier round.
        auto *phi = llvm::dyn_cast<llvm::PHINode>(mask);
        const auto *source = llvm::dyn_cast<llvm::Instruction>(outer);
        return phi && source && order.properlyDominates(source->getParent(), phi->getParent()) &&
               llvm::all_of(phi->incoming_values(), within);
    }

  private:
    static constexpr int max_depth = 8;
    static constexpr int max_phi_depth = 3;

    const llvm::DominatorTree &order;
};

} // namespace simt

#endif
