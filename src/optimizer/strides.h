// Finds how far accesses leap through global memory, from one round of a loop or one block to the
// next.
#ifndef SIMT_OPTIMIZER_STRIDES_H
#define SIMT_OPTIMIZER_STRIDES_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "prefetches.h"

namespace simt
{

// Gives how far a term moves in one step of something, or null if that follows from its parts.
using Motion = llvm::function_ref<const llvm::SCEV *(const llvm::SCEV *)>;

// How many bytes an address moves in such a step, taking it that nothing wraps. It is 0 also for
// one that wanders.
inline const llvm::SCEV *stride_of(const llvm::SCEV *address, Motion motion,
                                   llvm::ScalarEvolution &evolution)
{
    llvm::Type *type = llvm::Type::getInt64Ty(address->getType()->getContext());
    const llvm::SCEV *stride = evolution.getZero(type);
    // Shared terms count each time, so a hash of a few rounds would take for ever to walk.
    if (constexpr unsigned max_terms = 256; address->getExpressionSize() > max_terms)
        return stride;
    if (const llvm::SCEV *own = motion(address))
        return evolution.getTruncateOrSignExtend(own, type);
    if (const auto *cast = llvm::dyn_cast<llvm::SCEVCastExpr>(address))
        return stride_of(cast->getOperand(), motion, evolution);
    if (const auto *sum = llvm::dyn_cast<llvm::SCEVAddExpr>(address))
        for (const llvm::SCEV *term : sum->operands())
            stride = evolution.getAddExpr(stride, stride_of(term, motion, evolution));
    if (const auto *product = llvm::dyn_cast<llvm::SCEVMulExpr>(address)) {
        const auto is_factor = [&](const llvm::SCEV *operand) {
            return !llvm::SCEVExprContains(operand, motion);
        };
        if (llvm::count_if(product->operands(), std::not_fn(is_factor)) != 1)
            return stride;
        stride = evolution.getOne(type);
        for (const llvm::SCEV *operand : product->operands())
            stride = evolution.getMulExpr(
                stride, is_factor(operand) ? evolution.getTruncateOrSignExtend(operand, type)
                                           : stride_of(operand, motion, evolution));
    }
    return stride;
}

// Of a prefetch's row, from one round of a loop to the next.
inline const llvm::SCEV *stride_in(const llvm::Loop &loop, const llvm::Instruction &prefetch,
                                   llvm::ScalarEvolution &evolution)
{
    const auto motion = [&](const llvm::SCEV *term) -> const llvm::SCEV * {
        const auto *recurrence = llvm::dyn_cast<llvm::SCEVAddRecExpr>(term);
        if (recurrence && recurrence->getLoop() == &loop && recurrence->isAffine())
            return recurrence->getOperand(1);
        const bool wanders = llvm::isa<llvm::SCEVUnknown, llvm::SCEVAddRecExpr>(term) &&
                             !evolution.isLoopInvariant(term, &loop);
        return wanders ? evolution.getZero(prefetch.getOperand(1)->getType()) : nullptr;
    };
    return stride_of(evolution.getSCEV(prefetch.getOperand(0)), motion, evolution);
}

// From one block to the next.
inline const llvm::SCEV *stride_across_blocks(const llvm::Instruction &prefetch,
                                              llvm::ScalarEvolution &evolution)
{
    const llvm::SCEV *block = evolution.getSCEV(prefetch.getOperand(2));
    const auto motion = [&](const llvm::SCEV *term) {
        return term == block ? evolution.getOne(block->getType()) : nullptr;
    };
    return stride_of(evolution.getSCEV(prefetch.getOperand(0)), motion, evolution);
}

// The headers spot shared memory by its alignment, and so miss a pointer into the middle of it.
inline bool is_in_shared_memory(const llvm::Value *address)
{
    if (llvm::any_of(address->users(),
                     [](const llvm::User *user) { return llvm::isa<llvm::AssumeInst>(user); }))
        return true;
    return llvm::isa<llvm::GetElementPtrInst, llvm::BitCastInst>(address) &&
           is_in_shared_memory(llvm::cast<llvm::Instruction>(address)->getOperand(0));
}

// A contiguous access, known by its prefetch, that does not run on from one round to the next.
struct Leap {
    llvm::Instruction *prefetch;
    const llvm::SCEV *stride;
    bool is_within_page;
};

// Those of global memory in a loop's own blocks, not in the loops inside it.
inline llvm::SmallVector<llvm::Instruction *> own_prefetches(const llvm::Loop &loop,
                                                             const llvm::LoopInfo &loops)
{
    llvm::SmallVector<llvm::Instruction *> found = prefetches_in(loop.getBlocks());
    llvm::erase_if(found, [&](const llvm::Instruction *prefetch) {
        return loops.getLoopFor(prefetch->getParent()) != &loop ||
               is_in_shared_memory(prefetch->getOperand(0));
    });
    return found;
}

inline bool is_at_most(const llvm::SCEV *stride, uint64_t bytes)
{
    const auto *known = llvm::dyn_cast<llvm::SCEVConstant>(stride);
    return known && known->getAPInt().abs().ule(bytes);
}

inline bool is_within_page(const llvm::SCEV *stride)
{
    return is_at_most(stride, page_bytes - 1);
}

inline llvm::SmallVector<Leap> leaps_in(const llvm::Loop &loop, const llvm::LoopInfo &loops,
                                        llvm::ScalarEvolution &evolution)
{
    constexpr uint64_t widest_warp_bytes = warp_lanes * sizeof(double);
    llvm::SmallVector<Leap> leaps;
    for (llvm::Instruction *prefetch : own_prefetches(loop, loops))
        if (const llvm::SCEV *stride = stride_in(loop, *prefetch, evolution);
            !is_at_most(stride, widest_warp_bytes))
            leaps.push_back({prefetch, stride, is_within_page(stride)});
    return leaps;
}

// Has a prefetch reach so many strides ahead.
inline void aim(llvm::Instruction &prefetch, const llvm::SCEV *stride, unsigned steps,
                llvm::SCEVExpander &expander)
{
    // A quotient cannot be computed ahead of the test of its divisor.
    if (stride->isZero() || llvm::SCEVExprContains(stride, [](const llvm::SCEV *part) {
            return llvm::isa<llvm::SCEVUDivExpr>(part);
        }))
        return;
    llvm::Value *bytes = expander.expandCodeFor(stride, stride->getType(), &prefetch);
    llvm::IRBuilder<> builder(&prefetch);
    prefetch.setOperand(1, builder.CreateMul(bytes, builder.getInt64(steps)));
}

} // namespace simt

#endif
