// How far a warp that a guard has divided must go before it is like any other again.
#ifndef SIMT_OPTIMIZER_DETOURS_H
#define SIMT_OPTIMIZER_DETOURS_H

#include <llvm/Analysis/LoopInfo.h>

#include "ir.h"

namespace simt
{

// The masks and indices that are simpler if the guards hold. Data is as unknown either way.
inline Instructions simplified_by(llvm::ArrayRef<llvm::Instruction *> guards)
{
    Instructions data;
    for (llvm::Instruction &instruction : llvm::instructions(guards.front()->getFunction()))
        if (instruction.getType()->isFPOrFPVectorTy() ||
            (instruction.getType()->isVectorTy() && instruction.mayReadFromMemory()))
            data.insert(&instruction);
    add_dependents(data, [](const llvm::Instruction *) { return true; });
    Instructions simplified(guards.begin(), guards.end());
    add_dependents(simplified, [&](llvm::Instruction *value) { return !data.contains(value); });
    return simplified;
}

// Adds the blocks at whose start a value is live.
inline void add_live_range(Blocks &blocks, llvm::Instruction &value)
{
    Blocks live;
    const auto reach = [&](llvm::BasicBlock *block) {
        if (block != value.getParent())
            live.insert(block);
    };
    for (const llvm::Use &use : value.uses())
        reach(place_of(use)->getParent());
    for (size_t at = 0; at < live.size(); at++)
        llvm::for_each(llvm::predecessors(live[at]), reach);
    blocks.insert(live.begin(), live.end());
    if (llvm::isa<llvm::PHINode>(value))
        blocks.insert(value.getParent());
}

// The blocks from each guard up to where nothing that guards simplify is needed any more. Each
// guard must be the first instruction of its block.
inline Blocks find_detours(llvm::ArrayRef<llvm::Instruction *> guards, const llvm::Loop &warps)
{
    Blocks affected;
    for (llvm::Instruction *value : simplified_by(guards))
        add_live_range(affected, *value);
    // A detour that takes in the start of a loop must not return to the middle of it.
    for (const llvm::Loop *loop : warps.getLoopsInPreorder())
        if (loop != &warps && affected.contains(loop->getHeader()))
            affected.insert(loop->block_begin(), loop->block_end());

    Blocks detours;
    for (llvm::Instruction *guard : guards)
        detours.insert(guard->getParent());
    for (size_t at = 0; at < detours.size(); at++)
        for (llvm::BasicBlock *next : llvm::successors(detours[at]))
            if (affected.contains(next) && warps.contains(next) && next != warps.getHeader())
                detours.insert(next);
    return detours;
}

} // namespace simt

#endif
