// Spares the compiler the shapes of block that a kernel will not be launched in.
#ifndef SIMT_OPTIMIZER_SHAPES_H
#define SIMT_OPTIMIZER_SHAPES_H

#include <llvm/IR/Operator.h>

#include "suspensions.h"

namespace simt
{

// As Clang spells it, before any optimisation: the second of three lane vectors in a struct.
inline bool is_thread_y(const llvm::Instruction &instruction)
{
    const auto *field = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
    const auto *record =
        field ? llvm::dyn_cast<llvm::StructType>(field->getSourceElementType()) : nullptr;
    llvm::Type *word = llvm::Type::getInt32Ty(instruction.getContext());
    return record && record->getNumElements() == 3 && record->getElementType(1) == warp_of(word) &&
           field->getNumIndices() == 2 && field->getOperand(2) == llvm::ConstantInt::get(word, 1);
}

// A kernel that never asks for threadIdx.y is unlikely to have blocks of several rows. If it does,
// the code for any shape serves it.
inline void drop_unused_shapes(llvm::Module &module)
{
    for (const llvm::Function &body : module) {
        Callees seen;
        if (!is_kernel_body(body) ||
            llvm::any_of(llvm::instructions(body), [&](const llvm::Instruction &instruction) {
                return leads_to(instruction, is_thread_y, seen);
            }))
            continue;
        const auto compiled_for = [&](llvm::StringRef shape) {
            return module.getFunction(
                (kernel_prefix + shape + body.getName().drop_front(body_prefix.size())).str());
        };
        for (const char *shape : {"TWO_ROWS_", "FOUR_ROWS_"})
            if (llvm::Function *unused = compiled_for(shape))
                unused->replaceAllUsesWith(compiled_for("ANY_"));
    }
}

} // namespace simt

#endif
