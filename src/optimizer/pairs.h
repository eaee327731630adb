// Runs a stretch between two barriers for two warps at once, if it waits on its own results. The
// inner product of a tiled multiply is one long chain of sums; two chains take no longer than one.
#ifndef SIMT_OPTIMIZER_PAIRS_H
#define SIMT_OPTIMIZER_PAIRS_H

#include <llvm/Transforms/Utils/ValueMapper.h>

#include "ordering.h"
#include "slots.h"

namespace simt
{

// A shared atomic is a plain load and store, between which no other warp may come.
inline bool can_be_paired(const Order &stretch, const Slots &slots)
{
    return llvm::none_of(stretch, [&](const llvm::Instruction *instruction) {
        return instruction->mayHaveSideEffects() && !slots.is_written_by(*instruction);
    });
}

inline bool gains_by_pairing(const Order &stretch, int registers)
{
    // Two units that take four cycles each are busy with eight chains.
    constexpr unsigned enough_chains = 8;
    constexpr unsigned min_depth = 8;
    llvm::DenseMap<const llvm::Value *, unsigned> depths;
    unsigned work = 0;
    unsigned deepest = 0;
    for (const llvm::Instruction *instruction : stretch) {
        unsigned depth = 0;
        for (const llvm::Value *operand : instruction->operands())
            depth = std::max(depth, depths.lookup(operand));
        const bool is_sum = instruction->getType()->isVectorTy() &&
                            (instruction->getOpcode() == llvm::Instruction::FAdd ||
                             instruction->getOpcode() == llvm::Instruction::FSub ||
                             is_intrinsic(*instruction, llvm::Intrinsic::fmuladd) ||
                             is_intrinsic(*instruction, llvm::Intrinsic::fma));
        work += is_sum;
        depths[instruction] = depth + is_sum;
        deepest = std::max(deepest, depth + is_sum);
    }
    return deepest >= min_depth && work < enough_chains * deepest &&
           pressure_of(stretch) <= registers;
}

// Writes the stretch for the current warp and the next, an instruction of each in turn.
inline void write_pair(const Order &stretch, const Slots &slots, llvm::IRBuilder<> &builder)
{
    std::array<llvm::ValueToValueMapTy, 2> copies;
    for (llvm::Instruction *instruction : stretch) {
        for (unsigned ahead = 0; ahead < copies.size(); ahead++) {
            if (slots.reads_current(*instruction)) {
                copies[ahead][instruction] = slots.address(builder, ahead);
                continue;
            }
            llvm::Instruction *copy = builder.Insert(instruction->clone());
            llvm::RemapInstruction(copy, copies[ahead],
                                   llvm::RF_NoModuleLevelChanges | llvm::RF_IgnoreMissingLocals);
            copies[ahead][instruction] = copy;
        }
    }
}

} // namespace simt

#endif
