// A Clang plugin that works out at compile time how an index varies across the lanes of a warp.
//
// LOAD and STORE test their index for a contiguous or uniform pattern. LLVM does not look into the
// lanes of a vector expression, so on its own it repeats that test at every access. With this pass
// the test folds away, or at least leaves the loop, and the address is computed in scalar
// registers. It changes no result: kernels compiled without it only run slower.
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>

#include "index_rewriter.h"
#include "mask_widener.h"
#include "splitter.h"

namespace simt
{
namespace
{

template <typename... Passes>
void tidy(llvm::Function &function, llvm::FunctionAnalysisManager &analyses, Passes... passes)
{
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
    llvm::FunctionPassManager manager;
    (manager.addPass(std::move(passes)), ...);
    manager.run(function, analyses);
}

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
            tidy(function, analyses, llvm::InstCombinePass(), llvm::SimplifyCFGPass(),
                 llvm::EarlyCSEPass(true), llvm::InstCombinePass());
        }
        return rounds ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
    }
};

struct SplitPass : llvm::PassInfoMixin<SplitPass> {
    static llvm::PreservedAnalyses run(llvm::Function &function,
                                       llvm::FunctionAnalysisManager &analyses)
    {
        const llvm::StringRef features =
            function.getFnAttribute("target-features").getValueAsString();
        const bool has_mask_registers = features.contains("+avx512dq");
        const unsigned lanes = has_mask_registers ? 16 : features.contains("+avx2") ? 8 : 4;
        if (!Splitter(function, lanes).run())
            return llvm::PreservedAnalyses::all();
        tidy(function, analyses, llvm::ADCEPass(), llvm::EarlyCSEPass(true),
             llvm::InstSimplifyPass());
        if (!has_mask_registers) {
            MaskWidener(function, lanes, features.contains("+neon") ? "w" : "x").run();
            tidy(function, analyses, llvm::EarlyCSEPass(), llvm::ADCEPass());
        }
        return llvm::PreservedAnalyses::none();
    }
};

void register_passes(llvm::PassBuilder &builder)
{
    builder.registerPeepholeEPCallback(
        [](llvm::FunctionPassManager &passes, auto...) { passes.addPass(LanePass()); });
    builder.registerOptimizerLastEPCallback([](llvm::ModulePassManager &passes, auto...) {
        passes.addPass(llvm::createModuleToFunctionPassAdaptor(SplitPass()));
    });
}

} // namespace
} // namespace simt

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "simt", "1", simt::register_passes};
}
