// Divides 32-bit lanes as doubles, which hold every quotient exactly. No instruction set divides
// integer lanes, so `i / width` would otherwise be 32 scalar divisions.
#ifndef SIMT_OPTIMIZER_DIVISION_H
#define SIMT_OPTIMIZER_DIVISION_H

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include "ir.h"

namespace simt
{

// Gives what divide() and modulo() do, all ones for a zero divisor included.
inline llvm::Value *divide_as_doubles(llvm::Instruction &division)
{
    using llvm::Instruction;
    const unsigned opcode = division.getOpcode();
    const bool is_signed = opcode == Instruction::SDiv || opcode == Instruction::SRem;
    llvm::IRBuilder<> builder(&division);
    llvm::Type *integers = division.getType();
    llvm::Type *doubles = warp_of(builder.getDoubleTy());
    llvm::Value *a = division.getOperand(0);
    llvm::Value *b = division.getOperand(1);

    const Instruction::CastOps widen = is_signed ? Instruction::SIToFP : Instruction::UIToFP;
    llvm::Value *exact = builder.CreateFDiv(builder.CreateCast(widen, a, doubles),
                                            builder.CreateCast(widen, b, doubles));
    llvm::Value *result = builder.CreateFreeze(
        builder.CreateCast(is_signed ? Instruction::FPToSI : Instruction::FPToUI, exact, integers));
    if (opcode == Instruction::SRem || opcode == Instruction::URem)
        result = builder.CreateSub(a, builder.CreateMul(result, b));
    return builder.CreateOr(result, builder.CreateSExt(builder.CreateIsNull(b), integers));
}

inline void vectorize_divisions(llvm::Function &function)
{
    for (llvm::Instruction &instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
        if (instruction.isIntDivRem() && is_warp_vector(&instruction) &&
            instruction.getType()->getScalarSizeInBits() == 32 &&
            !llvm::isa<llvm::Constant>(instruction.getOperand(1))) {
            instruction.replaceAllUsesWith(divide_as_doubles(instruction));
            instruction.eraseFromParent();
        }
    }
}

} // namespace simt

#endif
