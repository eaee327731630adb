// A Clang plugin that teaches LLVM what a warp is. Kernels without races give the same results
// without it, only more slowly. docs/architecture.md describes the passes; this file puts them in
// order.
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/ADCE.h>
#include <llvm/Transforms/Scalar/CorrelatedValuePropagation.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/JumpThreading.h>
#include <llvm/Transforms/Scalar/SCCP.h>
#include <llvm/Transforms/Scalar/SeparateConstOffsetFromGEP.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/LCSSA.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/Mem2Reg.h>

#include "blends.h"
#include "division.h"
#include "fixed_accesses.h"
#include "hoisting.h"
#include "index_rewriter.h"
#include "limits.h"
#include "lockstep.h"
#include "loop_fission.h"
#include "markers.h"
#include "mask_mirror.h"
#include "mask_widener.h"
#include "ordering.h"
#include "prefetches.h"
#include "shapes.h"
#include "skips.h"
#include "speculation.h"
#include "splitter.h"
#include "sweeps.h"
#include "turns.h"
#include "unrolling.h"

namespace simt
{
namespace
{

// A function under way, and LLVM's own passes to clean it up between ours.
struct Work {
    llvm::Function &function;
    llvm::FunctionAnalysisManager &analyses;

    template <typename... Passes> void run(Passes... passes) const
    {
        analyses.invalidate(function, llvm::PreservedAnalyses::none());
        llvm::FunctionPassManager manager;
        (manager.addPass(std::move(passes)), ...);
        manager.run(function, analyses);
    }

    llvm::LoopInfo &loops() const
    {
        return analyses.getResult<llvm::LoopAnalysis>(function);
    }

    llvm::DominatorTree &order() const
    {
        return analyses.getResult<llvm::DominatorTreeAnalysis>(function);
    }

    const llvm::LoopInfo &closed_loops() const
    {
        run(llvm::LoopSimplifyPass(), llvm::LCSSAPass());
        return loops();
    }
};

// Makes a pass of a function that tells whether it changed anything.
template <bool (*step)(const Work &)> struct Pass : llvm::PassInfoMixin<Pass<step>> {
    static llvm::PreservedAnalyses run(llvm::Function &function,
                                       llvm::FunctionAnalysisManager &analyses)
    {
        return step({function, analyses}) ? llvm::PreservedAnalyses::none()
                                          : llvm::PreservedAnalyses::all();
    }

    // Even in a function that is not to be optimised, no marker may remain.
    static bool isRequired()
    {
        return true;
    }
};

struct MarkPass : llvm::PassInfoMixin<MarkPass> {
    static llvm::PreservedAnalyses run(llvm::Module &module,
                                       llvm::ModuleAnalysisManager & /*analyses*/)
    {
        drop_unused_shapes(module);
        plant_markers(module);
        keep_suspensions_visible(module);
        return llvm::PreservedAnalyses::none();
    }
};

// A load that proves uniform makes the indices computed from it known in turn, hence the rounds.
bool settle_indices(const Work &work)
{
    constexpr int max_rounds = 4;
    int rounds = 0;
    for (; rounds < max_rounds && has_warp_vectors(work.function); rounds++) {
        const bool resolved = resolve_markers(work.function, [](llvm::Value *condition) {
            return llvm::isa<llvm::Constant>(condition);
        });
        if (!rewrite_indices(work.function, work.loops()) && !resolved)
            break;
        work.run(llvm::InstCombinePass(), llvm::SimplifyCFGPass(), llvm::EarlyCSEPass(true),
                 llvm::InstCombinePass());
    }
    return rounds > 0;
}

// Refused early, the loop of a sweep is gone before LLVM hoists anything out of it.
bool refuse_sweep(const Work &work)
{
    return !calls_in(work.function, sweep_marker).empty() && warps_cooperate(work.function) &&
           allow_sweep(work.function, false);
}

bool speculate(const Work &work)
{
    if (!is_kernel(work.function))
        return deny_adjoining(work.function);
    work.run(llvm::InstCombinePass());
    hoist_sunk_arithmetic(work.order(), work.loops());
    bool copied = false;
    llvm::LoopInfo &loops = work.loops();
    for (llvm::Loop *warps : loops)
        copied |= Speculation(*warps, loops).run();
    resolve_all_markers(work.function);
    if (copied)
        work.run(llvm::SCCPPass(), llvm::ADCEPass(), llvm::JumpThreadingPass(),
                 llvm::InstCombinePass(), Pass<settle_indices>(), llvm::JumpThreadingPass(),
                 llvm::CorrelatedValuePropagationPass(), llvm::SimplifyCFGPass(),
                 llvm::EarlyCSEPass(true), llvm::InstCombinePass(), llvm::ADCEPass());
    deny_adjoining(work.function);
    return true;
}

struct Target {
    bool has_mask_registers;
    bool is_neon;
    unsigned lanes;

    // The same choice of back end as <simt/isa/isa.h> makes.
    static Target of(const llvm::Function &function)
    {
        const llvm::StringRef features =
            function.getFnAttribute("target-features").getValueAsString();
        if (features.contains("+avx512dq"))
            return {true, false, 16};
        return {false, features.contains("+neon"), features.contains("+avx2") ? 8U : 4U};
    }

    bool masks_memory() const
    {
        return lanes > 4;
    }

    // The registers that a loop may fill with what it carries, leaving some for its work.
    unsigned carrying_registers() const
    {
        return has_mask_registers || is_neon ? 24 : 11;
    }
};

bool split_into_registers(const Work &work)
{
    llvm::Function &function = work.function;
    if (!has_warp_vectors(function))
        return false;
    const Target target = Target::of(function);
    // Unless told to realign the stack, LLVM spills registers across cache lines.
    if (is_kernel(function))
        function.addFnAttr(llvm::Attribute::getWithStackAlignment(function.getContext(),
                                                                  llvm::Align(4 * target.lanes)));
    resolve_all_markers(function);
    if (resolve_fixed_accesses(function, target.masks_memory()))
        work.run(llvm::InstSimplifyPass(), llvm::SimplifyCFGPass(), llvm::EarlyCSEPass());
    if (remove_skips(function))
        work.run(llvm::SimplifyCFGPass(), llvm::InstCombinePass());
    isolate_suspensions(function);
    work.run(llvm::ADCEPass());
    for (const llvm::Loop *loop : work.loops().getLoopsInPreorder())
        Blends(*loop, work.order()).drop();
    hoist_sunk_arithmetic(work.order(), work.loops());
    const Patterns patterns(function);
    ScalarLanes(patterns).broadcast_late(function);
    for (const llvm::Loop *loop : work.loops().getLoopsInPreorder())
        test_limit_apart(*loop, work.order());
    vectorize_divisions(function);
    MaskMirror().run(function);

    Splitter splitter(function, target.lanes);
    splitter.run();
    work.run(llvm::ADCEPass(), llvm::SeparateConstOffsetFromGEPPass(), llvm::EarlyCSEPass(true),
             llvm::InstSimplifyPass());

    const LoopFission fission(splitter, target.carrying_registers());
    for (const llvm::Loop *loop : work.closed_loops().getLoopsInPreorder())
        fission.run(*loop);
    work.run(llvm::ADCEPass(), llvm::InstSimplifyPass());
    for (llvm::BasicBlock &block : function)
        order_to_spare_registers(block, splitter, target.carrying_registers());
    if (!target.has_mask_registers) {
        MaskWidener(function, target.lanes, target.is_neon).run();
        work.run(llvm::EarlyCSEPass(), llvm::ADCEPass());
    }
    return true;
}

bool order_warps(const Work &work)
{
    llvm::Function &function = work.function;
    if (!is_kernel(function))
        return false;
    const llvm::LoopInfo &loops = work.closed_loops();
    const bool interleaved = interleave_warps(
        function, loops, work.analyses.getResult<llvm::ScalarEvolutionAnalysis>(function));
    const bool sweeps = !interleaved && !gathers(function) && !warps_cooperate(function);
    // A sweep reads memory in the order that the CPU's own prefetcher follows.
    if (sweeps)
        drop_markers(function, prefetch_marker);
    emit_prefetches(function);
    if (allow_sweep(function, sweeps) && !sweeps)
        work.run(llvm::InstSimplifyPass(), llvm::SCCPPass(), llvm::SimplifyCFGPass());
    if (isolate_suspensions(function)) {
        Turns(function, work.closed_loops()).run(Target::of(function).carrying_registers());
        work.run(llvm::PromotePass(), llvm::EarlyCSEPass(), llvm::ADCEPass());
    }
    return true;
}

// Leaves no marker behind, in any function.
bool finish(const Work &work)
{
    llvm::Function &function = work.function;
    const std::array changes = {deny_adjoining(function),
                                allow_sweep(function, false),
                                drop_markers(function, turn_marker),
                                drop_markers(function, atomic_marker),
                                emit_prefetches(function),
                                inline_kept_calls(function)};
    return llvm::is_contained(changes, true);
}

// The callbacks' later parameters differ between versions of LLVM.
void register_passes(llvm::PassBuilder &builder)
{
    builder.registerPipelineStartEPCallback(
        [](llvm::ModulePassManager &passes, llvm::OptimizationLevel level) {
            if (level != llvm::OptimizationLevel::O0)
                passes.addPass(MarkPass());
        });
    builder.registerPeepholeEPCallback([](llvm::FunctionPassManager &passes, auto...) {
        passes.addPass(Pass<refuse_sweep>());
        passes.addPass(Pass<settle_indices>());
    });
    builder.registerLateLoopOptimizationsEPCallback(
        [](llvm::LoopPassManager &passes, auto...) { passes.addPass(UnrollPass()); });
    builder.registerVectorizerStartEPCallback(
        [](llvm::FunctionPassManager &passes, auto...) { passes.addPass(Pass<speculate>()); });
    builder.registerOptimizerLastEPCallback(
        [](llvm::ModulePassManager &passes, llvm::OptimizationLevel level, auto...) {
            if (level == llvm::OptimizationLevel::O0)
                return;
            passes.addPass(llvm::createModuleToFunctionPassAdaptor(Pass<split_into_registers>()));
            passes.addPass(llvm::createModuleToFunctionPassAdaptor(Pass<order_warps>()));
            passes.addPass(llvm::createModuleToFunctionPassAdaptor(Pass<finish>()));
            passes.addPass(llvm::GlobalDCEPass());
            // Release builds of Clang check no IR, and would turn a fault of ours into wrong code.
            passes.addPass(llvm::VerifierPass());
        });
}

} // namespace
} // namespace simt

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "simt", "1", simt::register_passes};
}
