// Takes a loop's test out of its mask, if that is the same in all lanes, as a limit on rounds is.
// The branch then tests a scalar, and the lanes that go on need no word of it.
#ifndef SIMT_OPTIMIZER_LIMITS_H
#define SIMT_OPTIMIZER_LIMITS_H

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "mask_facts.h"

namespace simt
{

inline void test_limit_apart(const llvm::Loop &loop, llvm::DominatorTree &order)
{
    using namespace llvm::PatternMatch;
    llvm::BasicBlock *latch = loop.getLoopLatch();
    const std::optional<MaskTest> test = latch ? mask_test_of(*latch) : std::nullopt;
    llvm::Value *lanes = nullptr;
    llvm::Value *limit = nullptr;
    if (!test || test->if_any != loop.getHeader() ||
        !match(test->mask, m_And(m_Value(lanes), m_Value(limit))))
        return;
    if (!llvm::getSplatValue(mask_behind(limit)))
        std::swap(lanes, limit);
    llvm::Value *goes_on = llvm::getSplatValue(mask_behind(limit));
    if (!goes_on)
        return;

    auto *branch = llvm::cast<llvm::BranchInst>(latch->getTerminator());
    llvm::Value *old_bits = llvm::cast<llvm::Instruction>(branch->getCondition())->getOperand(0);
    llvm::IRBuilder<> builder(branch);
    llvm::Value *bits = builder.CreateBitCast(lanes, old_bits->getType());
    llvm::replaceDominatedUsesWith(old_bits, bits, order, {latch, test->if_any});
    // Or the code generator would make two branches of it, and sink half the loop between them.
    llvm::MDNode *keep_whole = llvm::MDBuilder(branch->getContext()).createUnpredictable();
    builder.CreateCondBr(builder.CreateAnd(goes_on, builder.CreateIsNotNull(bits)), test->if_any,
                         test->if_none, nullptr, keep_whole);
    branch->eraseFromParent();
}

} // namespace simt

#endif
