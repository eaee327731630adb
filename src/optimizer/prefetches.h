// The prefetches that the headers make for each row of a contiguous access.
#ifndef SIMT_OPTIMIZER_PREFETCHES_H
#define SIMT_OPTIMIZER_PREFETCHES_H

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>

#include "ir.h"

namespace simt
{

// How far ahead they reach, as in <simt/kernel/access.h>.
constexpr uint64_t prefetch_bytes = 256;

template <typename Range> llvm::SmallVector<llvm::Instruction *> prefetches_in(const Range &blocks)
{
    llvm::SmallVector<llvm::Instruction *> found;
    for (llvm::BasicBlock *block : blocks)
        for (llvm::Instruction &instruction : *block)
            if (is_intrinsic(instruction, llvm::Intrinsic::prefetch))
                found.push_back(&instruction);
    return found;
}

// Drops those that neighbouring accesses, such as a[i - 1] and a[i + 1], have in common.
inline void merge_prefetches(llvm::Function &function)
{
    constexpr int64_t line_bytes = 64;
    const llvm::DataLayout &layout = function.getParent()->getDataLayout();
    for (llvm::BasicBlock &block : function) {
        llvm::DenseSet<std::pair<const llvm::Value *, int64_t>> lines;
        for (llvm::Instruction &instruction : llvm::make_early_inc_range(block)) {
            if (!is_intrinsic(instruction, llvm::Intrinsic::prefetch))
                continue;
            int64_t offset = 0;
            const llvm::Value *base =
                llvm::GetPointerBaseWithConstantOffset(instruction.getOperand(0), offset, layout);
            if (!lines.insert({base, offset / line_bytes}).second)
                instruction.eraseFromParent();
        }
    }
}

inline void drop_prefetches(llvm::Function &function)
{
    for (llvm::Instruction *prefetch : prefetches_in(llvm::make_pointer_range(function)))
        prefetch->eraseFromParent();
}

} // namespace simt

#endif
