// Decides whether a kernel's warps may sweep: each runs its part of several blocks along x before
// the next warp starts. A block of many short rows then reads memory in long ones.
#ifndef SIMT_OPTIMIZER_SWEEPS_H
#define SIMT_OPTIMIZER_SWEEPS_H

#include "markers.h"
#include "suspensions.h"

namespace simt
{

// Whether a warp can tell that others exist, or a reader in which order they ran.
inline bool warps_cooperate(const llvm::Function &function)
{
    const auto cooperates = [](const llvm::Instruction &instruction) {
        return may_suspend(instruction) ||
               calls_any(instruction, {offset_function, print_function, atomic_marker}) ||
               instruction.isAtomic() ||
               (llvm::isa<llvm::LoadInst>(instruction) && instruction.isVolatile());
    };
    Callees seen;
    return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction &instruction) {
        return leads_to(instruction, cooperates, seen);
    });
}

// A kernel that gathers may be going down columns, and then needs its block's lines to stay cached.
inline bool gathers(const llvm::Function &function)
{
    return llvm::any_of(llvm::instructions(function), [](const llvm::Instruction &instruction) {
        return is_gather(instruction) &&
               !llvm::cast<llvm::CallInst>(instruction).hasFnAttr(llvm::Attribute::Cold);
    });
}

inline bool allow_sweep(llvm::Function &function, bool allowed)
{
    return drop_markers(function, sweep_marker,
                        llvm::ConstantInt::getBool(function.getContext(), allowed));
}

} // namespace simt

#endif
