// Has short loops over lane vectors unrolled. LLVM overrates their size and would leave them
// rolled, though a shuffle, for one, is cheap only once its lanes are constants.
#ifndef SIMT_OPTIMIZER_UNROLLING_H
#define SIMT_OPTIMIZER_UNROLLING_H

#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Transforms/Scalar/LoopPassManager.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "strides.h"

namespace simt
{

// A shuffle is a hundred inserts and extracts, of which nothing remains once its lanes are known.
inline unsigned size_of(const llvm::Loop &loop)
{
    unsigned size = 0;
    for (const llvm::BasicBlock *block : loop.blocks())
        size +=
            llvm::count_if(block->instructionsWithoutDebug(), [](const llvm::Instruction &step) {
                return !llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(step);
            });
    return size;
}

inline bool is_short(const llvm::Loop &loop, unsigned rounds)
{
    constexpr unsigned max_rounds = 32;
    constexpr unsigned max_instructions = 1800;
    return loop.isInnermost() && rounds <= max_rounds && rounds * size_of(loop) <= max_instructions;
}

// Whether a loop's counter doubles or halves, as in a tree, a scan or a sorting network.
inline bool is_geometric(const llvm::Loop *loop)
{
    return loop->getLoopLatch() &&
           llvm::any_of(loop->getHeader()->phis(), [&](const llvm::PHINode &counter) {
               const auto *next = llvm::dyn_cast<llvm::Instruction>(
                   counter.getIncomingValueForBlock(loop->getLoopLatch()));
               return next && counter.getType()->isIntegerTy() &&
                      (next->isShift() || next->isIntDivRem()) && next->getOperand(0) == &counter &&
                      llvm::isa<llvm::Constant>(next->getOperand(1));
           });
}

// Each step of a network has its own pattern, so most of its code folds away once it is unrolled.
// That takes a known shape of block. Of two nested loops, the outer goes first.
inline bool is_small_network(const llvm::Loop &loop, unsigned rounds)
{
    constexpr unsigned max_rounds = 10; // The levels of the largest block.
    constexpr unsigned max_instructions = 6000;
    return is_kernel(*loop.getHeader()->getParent(), "ONE_ROW") && is_geometric(&loop) &&
           llvm::all_of(loop,
                        [](const llvm::Loop *inner) {
                            return inner->isInnermost() && is_geometric(inner);
                        }) &&
           rounds <= max_rounds && rounds * size_of(loop) <= max_instructions;
}

// Whether a loop goes through a block's stretch of memory, which warps had better do in lockstep.
// One that fills an array must be unrolled all the same, for the array to become registers.
inline bool is_for_lockstep(const llvm::Loop &loop, unsigned rounds,
                            llvm::LoopStandardAnalysisResults &results)
{
    constexpr unsigned min_rounds = 16;
    return rounds >= min_rounds &&
           llvm::any_of(leaps_in(loop, results.LI, results.SE),
                        [](const Leap &leap) { return leap.is_within_page; }) &&
           !has(loop, [&](const llvm::Instruction &instruction) {
               const auto *element = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
               return element && !element->hasAllConstantIndices() &&
                      llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(element));
           });
}

inline bool stores_lanes(const llvm::Instruction &instruction)
{
    return llvm::isa<llvm::StoreInst>(instruction) && is_lane_type(instruction.getOperand(0));
}

struct UnrollPass : llvm::PassInfoMixin<UnrollPass> {
    static llvm::PreservedAnalyses run(llvm::Loop &loop, llvm::LoopAnalysisManager & /*analyses*/,
                                       llvm::LoopStandardAnalysisResults &results,
                                       llvm::LPMUpdater & /*updater*/)
    {
        const bool is_ours = llvm::hasUnrollTransformation(&loop) == llvm::TM_Unspecified &&
                             has(loop, [](const llvm::Instruction &instruction) {
                                 return is_lane_type(&instruction);
                             });
        const unsigned rounds = is_ours ? results.SE.getSmallConstantTripCount(&loop) : 0;
        if (loop.isInnermost() && is_for_lockstep(loop, rounds, results)) {
            // In a helper, the memory may yet prove to be shared.
            if (is_kernel_body(*loop.getHeader()->getParent()))
                llvm::addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", 1);
        } else if (rounds > 0 && (is_short(loop, rounds) || is_small_network(loop, rounds))) {
            llvm::addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", rounds);
        } else if (is_ours && has(loop, stores_lanes)) {
            // A round is several registers wide already, and two at once would spill.
            llvm::addStringMetadataToLoop(&loop, "llvm.loop.unroll.runtime.disable", 1);
        }
        return llvm::PreservedAnalyses::all();
    }
};

} // namespace simt

#endif
