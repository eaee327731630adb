// Finds the accesses that leap through global memory from one round of a loop to the next.
#ifndef SIMT_OPTIMIZER_STRIDES_H
#define SIMT_OPTIMIZER_STRIDES_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include "prefetches.h"

namespace simt
{

// How many bytes an address moves in a round, taking it that nothing wraps. It is 0 also for one
// that wanders.
inline const llvm::SCEV *stride_of(const llvm::SCEV *address, const llvm::Loop &loop,
                                   llvm::ScalarEvolution &evolution)
{
    llvm::Type *type = llvm::Type::getInt64Ty(loop.getHeader()->getContext());
    const llvm::SCEV *stride = evolution.getZero(type);
    const auto *recurrence = llvm::dyn_cast<llvm::SCEVAddRecExpr>(address);
    if (recurrence && recurrence->getLoop() == &loop && recurrence->isAffine())
        return evolution.getTruncateOrSignExtend(recurrence->getOperand(1), type);
    if (const auto *cast = llvm::dyn_cast<llvm::SCEVCastExpr>(address))
        return stride_of(cast->getOperand(), loop, evolution);
    if (const auto *sum = llvm::dyn_cast<llvm::SCEVAddExpr>(address))
        for (const llvm::SCEV *term : sum->operands())
            stride = evolution.getAddExpr(stride, stride_of(term, loop, evolution));
    if (const auto *product = llvm::dyn_cast<llvm::SCEVMulExpr>(address)) {
        const auto is_factor = [&](const llvm::SCEV *operand) {
            return evolution.isLoopInvariant(operand, &loop);
        };
        if (llvm::count_if(product->operands(), std::not_fn(is_factor)) != 1)
            return stride;
        stride = evolution.getOne(type);
        for (const llvm::SCEV *operand : product->operands())
            stride = evolution.getMulExpr(
                stride, is_factor(operand) ? evolution.getTruncateOrSignExtend(operand, type)
                                           : stride_of(operand, loop, evolution));
    }
    return stride;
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

// Those of a loop's own blocks, not of the loops inside it.
inline llvm::SmallVector<Leap> leaps_in(const llvm::Loop &loop, const llvm::LoopInfo &loops,
                                        llvm::ScalarEvolution &evolution)
{
    constexpr uint64_t widest_warp_bytes = warp_lanes * sizeof(double);
    llvm::SmallVector<Leap> leaps;
    for (llvm::Instruction *prefetch : prefetches_in(loop.getBlocks())) {
        if (loops.getLoopFor(prefetch->getParent()) != &loop ||
            is_in_shared_memory(prefetch->getOperand(0)))
            continue;
        const llvm::SCEV *stride =
            stride_of(evolution.getSCEV(prefetch->getOperand(0)), loop, evolution);
        const auto *known = llvm::dyn_cast<llvm::SCEVConstant>(stride);
        if (!known || known->getAPInt().abs().ugt(widest_warp_bytes))
            leaps.push_back({prefetch, stride, known && known->getAPInt().abs().ult(page_bytes)});
    }
    return leaps;
}

} // namespace simt

#endif
