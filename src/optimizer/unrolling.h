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

inline bool is_short(const llvm::Loop &loop, unsigned rounds)
{
    constexpr unsigned max_rounds = 32;
    constexpr unsigned max_instructions = 1800;
    unsigned size = 0;
    // A shuffle is a hundred of these, of which nothing remains once its lanes are known.
    for (const llvm::BasicBlock *block : loop.blocks())
        size +=
            llvm::count_if(block->instructionsWithoutDebug(), [](const llvm::Instruction &step) {
                return !llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(step);
            });
    return rounds <= max_rounds && rounds * size <= max_instructions;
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

struct UnrollPass : llvm::PassInfoMixin<UnrollPass> {
    static llvm::PreservedAnalyses run(llvm::Loop &loop, llvm::LoopAnalysisManager & /*analyses*/,
                                       llvm::LoopStandardAnalysisResults &results,
                                       llvm::LPMUpdater & /*updater*/)
    {
        const bool is_ours =
            loop.isInnermost() && llvm::hasUnrollTransformation(&loop) == llvm::TM_Unspecified &&
            has(loop,
                [](const llvm::Instruction &instruction) { return is_lane_type(&instruction); });
        const unsigned rounds = is_ours ? results.SE.getSmallConstantTripCount(&loop) : 0;
        if (is_for_lockstep(loop, rounds, results)) {
            // In a helper, the memory may yet prove to be shared.
            if (is_kernel_body(*loop.getHeader()->getParent()))
                llvm::addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", 1);
        } else if (rounds > 0 && is_short(loop, rounds)) {
            llvm::addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", rounds);
        }
        return llvm::PreservedAnalyses::all();
    }
};

} // namespace simt

#endif
