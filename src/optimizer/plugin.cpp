// A Clang plugin that works out at compile time how an index varies across the lanes of a warp.
//
// LOAD and STORE test their index for a contiguous or uniform pattern. LLVM does not look into the
// lanes of a vector expression, so on its own it repeats that test at every access. With this pass
// the test folds away, or at least leaves the loop, and the address is computed in scalar
// registers. It changes no result: kernels compiled without it only run slower.
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>

#include "index_rewriter.h"

namespace simt
{
namespace
{

bool rewrite_indices(llvm::Function &function, llvm::FunctionAnalysisManager &analyses)
{
    llvm::SmallVector<llvm::Instruction *> questions;
    for (llvm::BasicBlock *block : llvm::depth_first(&function))
        for (llvm::Instruction &instruction : *block)
            if (IndexRewriter::is_row_broadcast(instruction) ||
                IndexRewriter::is_lane_read(instruction))
                questions.push_back(&instruction);
    if (questions.empty())
        return false;

    const Patterns patterns(function);
    IndexRewriter rewriter(patterns, analyses.getResult<llvm::LoopAnalysis>(function));
    bool changed = false;
    for (llvm::Instruction *question : questions) {
        if (llvm::Value *answer = question->use_empty() ? nullptr : rewriter.rewrite(*question)) {
            question->replaceAllUsesWith(answer);
            changed = true;
        }
    }
    return changed;
}

struct LanePass : llvm::PassInfoMixin<LanePass> {
    // A load that proves uniform makes the indices computed from it known in turn, hence rounds.
    static llvm::PreservedAnalyses run(llvm::Function &function,
                                       llvm::FunctionAnalysisManager &analyses)
    {
        constexpr int max_rounds = 4;
        int rounds = 0;
        for (; rounds < max_rounds && rewrite_indices(function, analyses); rounds++) {
            analyses.invalidate(function, llvm::PreservedAnalyses::none());
            llvm::FunctionPassManager tidy;
            tidy.addPass(llvm::InstCombinePass());
            tidy.addPass(llvm::SimplifyCFGPass());
            tidy.addPass(llvm::EarlyCSEPass(true));
            tidy.addPass(llvm::InstCombinePass());
            tidy.run(function, analyses);
        }
        return rounds ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
    }
};

void register_passes(llvm::PassBuilder &builder)
{
    builder.registerPeepholeEPCallback([](llvm::FunctionPassManager &passes,
                                          llvm::OptimizationLevel) { passes.addPass(LanePass()); });
}

} // namespace
} // namespace simt

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "simt", "1", simt::register_passes};
}
