// Has short loops over lane vectors unrolled. LLVM overrates their size and would leave them
// rolled, though a shuffle, for one, is cheap only once its lanes are constants.
#ifndef SIMT_OPTIMIZER_UNROLLING_H
#define SIMT_OPTIMIZER_UNROLLING_H

#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Transforms/Scalar/LoopPassManager.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "ir.h"

namespace simt
{

struct UnrollPass : llvm::PassInfoMixin<UnrollPass> {
    static llvm::PreservedAnalyses run(llvm::Loop &loop, llvm::LoopAnalysisManager & /*analyses*/,
                                       llvm::LoopStandardAnalysisResults &results,
                                       llvm::LPMUpdater & /*updater*/)
    {
        constexpr unsigned max_rounds = 32;
        constexpr unsigned max_instructions = 1800;
        unsigned size = 0;
        bool has_lanes = false;
        for (const llvm::BasicBlock *block : loop.blocks()) {
            size += static_cast<unsigned>(block->sizeWithoutDebug());
            has_lanes |= llvm::any_of(llvm::make_pointer_range(*block), is_lane_type);
        }
        const unsigned rounds = has_lanes ? results.SE.getSmallConstantTripCount(&loop) : 0;
        if (rounds > 0 && rounds <= max_rounds && rounds * size <= max_instructions &&
            loop.isInnermost() && llvm::hasUnrollTransformation(&loop) == llvm::TM_Unspecified)
            llvm::addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", rounds);
        return llvm::PreservedAnalyses::all();
    }
};

} // namespace simt

#endif
