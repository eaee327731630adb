// The prefetches that the headers ask for with each row of a contiguous access. Until the end they
// are markers, whose operands are the row, how far beyond it to fetch, and blockIdx.x.
#ifndef SIMT_OPTIMIZER_PREFETCHES_H
#define SIMT_OPTIMIZER_PREFETCHES_H

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>

#include "ir.h"

namespace simt
{

inline llvm::SmallVector<llvm::Instruction *>
prefetches_in(llvm::ArrayRef<llvm::BasicBlock *> blocks)
{
    llvm::SmallVector<llvm::Instruction *> found;
    for (llvm::BasicBlock *block : blocks)
        for (llvm::Instruction &instruction : *block)
            if (calls(instruction, prefetch_marker))
                found.push_back(&instruction);
    return found;
}

// Makes one instruction of those that neighbouring accesses, such as a[i - 1] and a[i + 1], share.
inline bool emit_prefetches(llvm::Function &function)
{
    constexpr int64_t line_bytes = 64;
    const llvm::DataLayout &layout = function.getParent()->getDataLayout();
    llvm::DenseSet<std::tuple<const llvm::BasicBlock *, const llvm::Value *, int64_t>> lines;
    for (llvm::Instruction *marker : calls_in(function, prefetch_marker)) {
        int64_t offset = 0;
        llvm::Value *base =
            llvm::GetPointerBaseWithConstantOffset(marker->getOperand(0), offset, layout);
        if (lines.insert({marker->getParent(), base, offset / line_bytes}).second) {
            llvm::IRBuilder<> builder(marker);
            llvm::Type *pointer = marker->getOperand(0)->getType();
            llvm::Value *ahead =
                builder.CreateGEP(builder.getInt8Ty(), builder.CreatePointerCast(base, pointer),
                                  marker->getOperand(1));
            // For reading, into every level of the data cache.
            builder.CreateIntrinsic(llvm::Intrinsic::prefetch, pointer,
                                    {builder.CreateConstGEP1_64(builder.getInt8Ty(), ahead, offset),
                                     builder.getInt32(0), builder.getInt32(3),
                                     builder.getInt32(1)});
        }
        marker->eraseFromParent();
    }
    return !lines.empty();
}

} // namespace simt

#endif
