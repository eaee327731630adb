// Has the warps of a block take turns in a loop that strides through global memory.
//
// Such a loop is written for a GPU, where neighbouring warps fill in one another's gaps. A warp
// that ran it alone would touch a little of every page, in an order that no CPU can stream.
#ifndef SIMT_OPTIMIZER_LOCKSTEP_H
#define SIMT_OPTIMIZER_LOCKSTEP_H

#include "strides.h"
#include "suspensions.h"

namespace simt
{

// Whether a loop is the headers', over warps, and not the kernel's own.
inline bool is_sweep(const llvm::Loop &loop)
{
    return loop.isOutermost() || has(loop, [](const llvm::Instruction &instruction) {
               return calls(instruction, sweep_marker);
           });
}

inline bool is_between_warps(const llvm::Instruction &instruction)
{
    return calls_any(instruction, {claim_function, sweep_marker});
}

// What global atomics give depends on the order of blocks anyway. Nothing else may change with the
// order of warps.
inline bool shows_order(const llvm::Instruction &instruction)
{
    if (!calls(instruction, atomic_marker))
        return calls(instruction, print_function);
    const llvm::Value *array = instruction.getOperand(0);
    return is_in_shared_memory(array) ||
           !llvm::isa<llvm::LoadInst, llvm::GlobalVariable>(llvm::getUnderlyingObject(array));
}

// A warp with fewer rounds overtakes the others, and stays ahead until the next barrier.
inline bool overtaking_shows(const llvm::Loop &loop)
{
    Callees seen;
    Instructions ahead;
    ahead.insert(&loop.getHeader()->front());
    for (size_t at = 0; at < ahead.size(); at++) {
        llvm::Instruction *instruction = ahead[at];
        if (leads_to(*instruction, shows_order, seen))
            return true;
        if (instruction->isTerminator())
            for (llvm::BasicBlock *next : llvm::successors(instruction))
                ahead.insert(&next->front());
        else if (!is_barrier(*instruction) && !is_between_warps(*instruction))
            ahead.insert(instruction->getNextNode());
    }
    return false;
}

inline bool may_interleave(const llvm::Loop &loop)
{
    return loop.isInnermost() && loop.isLoopSimplifyForm() && !has(loop, is_suspension) &&
           !overtaking_shows(loop);
}

// Whether a warp has been in the same array before it comes to a loop.
inline bool is_revisited(const llvm::Value *address, const llvm::Loop &loop)
{
    Blocks earlier;
    earlier.insert(loop.getLoopPreheader());
    for (size_t at = 0; at < earlier.size(); at++)
        for (llvm::BasicBlock *before : llvm::predecessors(earlier[at]))
            if (!loop.contains(before) && llvm::none_of(*before, is_between_warps))
                earlier.insert(before);
    return llvm::any_of(prefetches_in(earlier.getArrayRef()), [&](const llvm::Instruction *other) {
        return llvm::getUnderlyingObject(other->getOperand(0)) ==
               llvm::getUnderlyingObject(address);
    });
}

inline bool is_second_pass(const llvm::Loop &loop, llvm::ArrayRef<Leap> leaps)
{
    return loop.getLoopPreheader() && llvm::any_of(leaps, [&](const Leap &leap) {
               return leap.is_within_page && is_revisited(leap.prefetch->getOperand(0), loop);
           });
}

// For how many rounds of a loop a warp should run in one turn; 0 for all.
inline unsigned rounds_per_turn(const llvm::Loop &loop, llvm::ArrayRef<Leap> leaps,
                                llvm::ScalarEvolution &evolution)
{
    // The CPU follows streams in several pages, but only one within a page.
    constexpr unsigned streams = 8;
    if (leaps.empty() || !may_interleave(loop))
        return 0;
    if (llvm::any_of(leaps, [](const Leap &leap) { return !leap.is_within_page; })) {
        // A few rounds, such as the taps down a column, leave the kernel better off sweeping.
        const unsigned most = evolution.getSmallConstantMaxTripCount(&loop);
        return most > 0 && most <= 4 * streams ? 0 : streams;
    }
    // A turn for each round is dear, though, if a second pass finds the block's stretch cached.
    return is_second_pass(loop, leaps) ? 0 : 1;
}

// Wraps a loop in another, which yields after so many of its rounds. What the loop carries then
// stays in registers for a whole turn. The loop must be in simplified form.
inline void yield_every(unsigned rounds, const llvm::Loop &loop)
{
    llvm::BasicBlock *header = loop.getHeader();
    llvm::BasicBlock *before = loop.getLoopPreheader();
    llvm::Instruction *last_jump = loop.getLoopLatch()->getTerminator();
    const auto new_block = [&] {
        return llvm::BasicBlock::Create(header->getContext(), "", header->getParent(), header);
    };
    llvm::BasicBlock *turn = new_block();
    llvm::BasicBlock *again = new_block();
    llvm::BasicBlock *pause = new_block();
    before->getTerminator()->replaceSuccessorWith(header, turn);
    last_jump->replaceSuccessorWith(header, again);
    header->replacePhiUsesWith(before, turn);
    header->replacePhiUsesWith(last_jump->getParent(), again);

    llvm::IRBuilder<> builder(turn);
    for (llvm::PHINode &carried : header->phis()) {
        llvm::PHINode *outer = builder.CreatePHI(carried.getType(), 2);
        outer->addIncoming(carried.getIncomingValueForBlock(turn), before);
        outer->addIncoming(carried.getIncomingValueForBlock(again), pause);
        carried.setIncomingValueForBlock(turn, outer);
    }
    builder.CreateBr(header);

    llvm::PHINode *left = llvm::IRBuilder<>(&header->front()).CreatePHI(builder.getInt32Ty(), 2);
    builder.SetInsertPoint(again);
    left->addIncoming(builder.getInt32(rounds), turn);
    left->addIncoming(builder.CreateSub(left, builder.getInt32(1)), again);
    builder.CreateCondBr(rounds > 1 ? builder.CreateIsNotNull(left->getIncomingValue(1))
                                    : builder.getFalse(),
                         header, pause);

    builder.SetInsertPoint(pause);
    builder.CreateCall(header->getModule()->getOrInsertFunction(turn_marker, builder.getVoidTy()));
    builder.CreateBr(turn);
}

// Memory idles while a block works on what it has read, unless the next block's is on its way.
inline bool makes_passes(const llvm::LoopInfo &loops, llvm::ScalarEvolution &evolution)
{
    return llvm::any_of(loops.getLoopsInPreorder(), [&](const llvm::Loop *loop) {
        return is_second_pass(*loop, leaps_in(*loop, loops, evolution));
    });
}

// Also aims the prefetches, and tells whether any loop now yields. The function must be in
// simplified form.
inline bool interleave_warps(llvm::Function &function, const llvm::LoopInfo &loops,
                             llvm::ScalarEvolution &evolution)
{
    const bool can_yield = Suspensions(function, loops).can_be_lowered();
    const unsigned rounds_ahead = makes_passes(loops, evolution) ? 8 : 1;
    llvm::SCEVExpander expander(evolution, function.getParent()->getDataLayout(), "");
    llvm::SmallVector<std::pair<const llvm::Loop *, unsigned>> yielding;
    llvm::SmallVector<llvm::Instruction *> needless;
    for (const llvm::Loop *loop : loops.getLoopsInPreorder()) {
        if (is_sweep(*loop)) {
            for (llvm::Instruction *prefetch : own_prefetches(*loop, loops)) {
                const llvm::SCEV *stride = stride_across_blocks(*prefetch, evolution);
                aim(*prefetch, stride, is_within_page(stride) ? 2 : 1, expander);
            }
            continue;
        }
        const llvm::SmallVector<Leap> leaps = leaps_in(*loop, loops, evolution);
        const unsigned rounds = can_yield ? rounds_per_turn(*loop, leaps, evolution) : 0;
        if (rounds > 0)
            yielding.emplace_back(loop, rounds);
        // Among several streams a prefetch only gets in the way of the CPU's own. Otherwise the
        // warp fetches what it will want in a later round.
        for (const Leap &leap : leaps) {
            if (rounds > 1)
                needless.push_back(leap.prefetch);
            else
                aim(*leap.prefetch, leap.stride, leap.is_within_page ? rounds_ahead : 1, expander);
        }
    }
    for (llvm::Instruction *prefetch : needless)
        prefetch->eraseFromParent();
    for (const auto &[loop, rounds] : yielding)
        yield_every(rounds, *loop);
    return !yielding.empty();
}

} // namespace simt

#endif
