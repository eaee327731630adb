// Brings arithmetic back to the loads that feed it. LLVM sinks a long sum into the `IF` that stores
// it, but leaves its loads behind, and so makes every term live at once.
#ifndef SIMT_OPTIMIZER_HOISTING_H
#define SIMT_OPTIMIZER_HOISTING_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>

#include "suspensions.h"

namespace simt
{

// The vector arithmetic of a block that needs nothing else from it.
inline Instructions movable_in(llvm::BasicBlock &block)
{
    Instructions movable;
    for (llvm::Instruction &instruction : block) {
        const auto is_ready = [&](llvm::Value *operand) {
            auto *source = llvm::dyn_cast<llvm::Instruction>(operand);
            return !source || source->getParent() != &block || movable.contains(source);
        };
        if (instruction.getType()->isVectorTy() && !instruction.mayReadFromMemory() &&
            llvm::isSafeToSpeculativelyExecute(&instruction) &&
            llvm::all_of(instruction.operands(), is_ready))
            movable.insert(&instruction);
    }
    return movable;
}

// How many fewer lanes would be live at the start of their block if these came before it.
inline int lanes_spared_by(const Instructions &moved, const llvm::DominatorTree &order)
{
    const auto is_needed_elsewhere = [&](llvm::Value *value) {
        return llvm::any_of(value->users(), [&](llvm::User *user) {
            auto *reader = llvm::cast<llvm::Instruction>(user);
            return !moved.contains(reader) &&
                   (llvm::isa<llvm::PHINode>(reader) ||
                    !order.properlyDominates(reader->getParent(), moved.front()->getParent()));
        });
    };
    int spared = 0;
    Instructions inputs;
    for (llvm::Instruction *instruction : moved) {
        // Cutting out a register's worth makes nothing new.
        const bool is_part_of_result = llvm::isa<llvm::ShuffleVectorInst>(instruction) &&
                                       !is_warp_vector(instruction) &&
                                       is_warp_vector(instruction->getOperand(0)) &&
                                       is_needed_elsewhere(instruction->getOperand(0));
        if (is_needed_elsewhere(instruction) && !is_part_of_result)
            spared -= static_cast<int>(lane_count(instruction));
        for (llvm::Value *operand : instruction->operands())
            if (auto *source = llvm::dyn_cast<llvm::Instruction>(operand);
                source && source->getType()->isVectorTy() && !moved.contains(source) &&
                inputs.insert(source) && !is_needed_elsewhere(source))
                spared += static_cast<int>(lane_count(source));
    }
    return spared;
}

inline llvm::Instruction *earliest_place(llvm::Instruction &instruction, llvm::BasicBlock &block)
{
    llvm::Instruction *place = &*block.getFirstInsertionPt();
    if (is_barrier(*place))
        place = place->getNextNode();
    for (llvm::Value *operand : instruction.operands())
        if (auto *source = llvm::dyn_cast<llvm::Instruction>(operand);
            source && source->getParent() == &block && !source->comesBefore(place))
            place = source->getNextNode();
    return place;
}

inline void hoist_sunk_arithmetic(const llvm::DominatorTree &order, const llvm::LoopInfo &loops)
{
    for (const llvm::DomTreeNode *node : llvm::post_order(order.getRootNode())) {
        llvm::BasicBlock *before = node->getIDom() ? node->getIDom()->getBlock() : nullptr;
        if (!before || loops.getLoopFor(before) != loops.getLoopFor(node->getBlock()))
            continue;
        // What is live at a barrier goes through memory, so there a tie is enough: a mask that
        // is kept for later often proves to be one register.
        const int worthwhile = is_barrier(node->getBlock()->front()) ? 0 : 3 * warp_lanes;
        if (const Instructions movable = movable_in(*node->getBlock());
            lanes_spared_by(movable, order) >= worthwhile)
            for (llvm::Instruction *instruction : movable)
                instruction->moveBefore(earliest_place(*instruction, *before));
    }
}

} // namespace simt

#endif
