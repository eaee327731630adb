// Orders a block's instructions one part of the warp after another, where that spares registers.
//
// Taken one operation at a time, every temporary is live in all parts at once. The CPU overlaps the
// parts again by itself.
#ifndef SIMT_OPTIMIZER_ORDERING_H
#define SIMT_OPTIMIZER_ORDERING_H

#include <map>

#include "splitter.h"

namespace simt
{

using Order = llvm::SmallVector<llvm::Instruction *, 64>;

// The most vectors that are live at once, leaving out those that only pass through.
inline int pressure_of(const Order &order)
{
    llvm::SmallPtrSet<const llvm::Value *, 32> live;
    for (const llvm::Instruction *instruction : order)
        if (instruction->getType()->isVectorTy() &&
            llvm::any_of(instruction->users(), [&](const llvm::User *user) {
                return llvm::isa<llvm::PHINode>(user) ||
                       llvm::cast<llvm::Instruction>(user)->getParent() != instruction->getParent();
            }))
            live.insert(instruction);
    unsigned most = live.size();
    for (const llvm::Instruction *instruction : llvm::reverse(order)) {
        live.erase(instruction);
        for (const llvm::Value *operand : instruction->operands())
            if (operand->getType()->isVectorTy() && llvm::isa<llvm::Instruction>(operand))
                live.insert(operand);
        most = std::max(most, live.size());
    }
    return static_cast<int>(most);
}

// A pass takes each part in turn. What needs a later part than its own waits for the next pass.
inline Order order_by_parts(const Order &order, const Splitter &splitter)
{
    const unsigned parts = splitter.part_count();
    llvm::DenseMap<const llvm::Value *, unsigned> ranks; // pass * parts + part
    std::map<unsigned, Order> by_rank;
    unsigned last_write = 0;
    unsigned last_access = 0;
    for (llvm::Instruction *instruction : order) {
        const bool writes =
            (instruction->mayHaveSideEffects() || llvm::isa<llvm::AllocaInst>(instruction)) &&
            !calls(*instruction, prefetch_marker);
        const bool reads = instruction->mayReadFromMemory();
        unsigned rank = writes ? last_access : reads ? last_write : 0;
        for (const llvm::Value *operand : instruction->operands())
            rank = std::max(rank, ranks.lookup(operand));
        if (const std::optional<unsigned> part = splitter.part_number(instruction))
            rank += (*part + parts - rank % parts) % parts;
        ranks[instruction] = rank;
        by_rank[rank].push_back(instruction);
        if (writes)
            last_write = rank;
        if (writes || reads)
            last_access = std::max(last_access, rank);
    }
    Order sorted;
    for (const auto &[rank, instructions] : by_rank)
        llvm::append_range(sorted, instructions);
    return sorted;
}

inline void order_to_spare_registers(llvm::BasicBlock &block, const Splitter &splitter,
                                     int registers)
{
    const Order given(llvm::make_pointer_range(
        llvm::make_range(block.getFirstInsertionPt(), block.getTerminator()->getIterator())));
    const int pressure = pressure_of(given);
    if (pressure <= registers)
        return;
    if (const Order by_parts = order_by_parts(given, splitter); pressure_of(by_parts) < pressure)
        for (llvm::Instruction *instruction : by_parts)
            instruction->moveBefore(block.getTerminator());
}

} // namespace simt

#endif
