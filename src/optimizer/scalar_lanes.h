// Computes single lanes of warp vectors in scalar registers, and vectors again from those.
#ifndef SIMT_OPTIMIZER_SCALAR_LANES_H
#define SIMT_OPTIMIZER_SCALAR_LANES_H

#include <llvm/IR/IRBuilder.h>

#include "patterns.h"

namespace simt
{

class ScalarLanes
{
  public:
    explicit ScalarLanes(const Patterns &patterns) : patterns(patterns)
    {
    }

    // Whether one lane of a value is cheaper to compute from lanes of its operands.
    bool splits(llvm::Value *vector) const
    {
        const auto *instruction = llvm::dyn_cast<llvm::Instruction>(vector);
        if (!instruction)
            return false;
        if (patterns.of(vector))
            return is_lanewise(*instruction) || llvm::isa<llvm::PHINode>(instruction);
        return patterns.is_linear(*instruction) &&
               (patterns.of(instruction->getOperand(0)) ||
                patterns.of(instruction->getOperand(1)) || splits(instruction->getOperand(0)));
    }

    // The first lane of a row.
    llvm::Value *row_of(llvm::Value *vector, unsigned row, llvm::IRBuilder<> &builder)
    {
        const MaybePattern pattern = patterns.of(vector);
        if (row > 0 && pattern && pattern->gap() && vector->getType()->isIntOrIntVectorTy())
            return builder.CreateAdd(
                row_of(vector, 0, builder),
                llvm::ConstantInt::get(
                    vector->getType()->getScalarType(),
                    row * *pattern->gap() &
                        llvm::maxUIntN(vector->getType()->getScalarSizeInBits())));
        if (splits(vector))
            return twin_of(*llvm::cast<llvm::Instruction>(vector), row);
        return llvm::isa<llvm::ShuffleVectorInst>(vector)
                   ? lane_behind(vector, row * patterns.rows().lanes, builder)
                   : builder.CreateExtractElement(vector, uint64_t{row} * patterns.rows().lanes);
    }

    // Each lane's distance from the first of a stretch that is `length` lanes long.
    static llvm::Constant *steps_of(const Pattern &pattern, llvm::Type *element, unsigned length)
    {
        std::array<llvm::Constant *, warp_lanes> steps{};
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            steps[lane] = llvm::ConstantInt::get(element, pattern.step(lane, length));
        return llvm::ConstantVector::get(steps);
    }

    // Has uniform integers and booleans computed in scalar registers, and only then broadcast.
    void broadcast_late(llvm::Function &function)
    {
        for (llvm::Instruction *vector : instructions_of(function)) {
            const MaybePattern pattern = patterns.of(vector);
            if (!pattern || !pattern->is_row_uniform() || pattern->gap() != uint64_t{0} ||
                !vector->getType()->isIntOrIntVectorTy() || llvm::getSplatValue(vector) ||
                !(splits(vector) || llvm::isa<llvm::ShuffleVectorInst>(vector)))
                continue;
            llvm::IRBuilder<> builder(
                llvm::isa<llvm::PHINode>(vector) ? vector->getParent()->getFirstNonPHI() : vector);
            vector->replaceAllUsesWith(
                builder.CreateVectorSplat(warp_lanes, row_of(vector, 0, builder)));
        }
    }

    // The same index or condition, made on the spot so that nothing need keep it in vector
    // registers.
    llvm::Value *rebuild(llvm::Value *value, llvm::IRBuilder<> &builder, int depth = 0)
    {
        auto *instruction = llvm::dyn_cast<llvm::Instruction>(value);
        if (!instruction || !is_warp_vector(value) || !value->getType()->isIntOrIntVectorTy())
            return value;
        if (const MaybePattern pattern = patterns.of(value))
            return builder.CreateAdd(row_bases(value, *pattern, builder),
                                     steps_of(*pattern, value->getType()->getScalarType(),
                                              pattern->gap() ? warp_lanes : patterns.rows().lanes));
        if (depth == max_depth || !is_lanewise(*instruction) ||
            !value->getType()->isIntOrIntVectorTy(1))
            return value;
        llvm::Instruction *copy = instruction->clone();
        for (llvm::Use &operand : copy->operands())
            operand.set(rebuild(operand, builder, depth + 1));
        return builder.Insert(copy);
    }

  private:
    static constexpr int max_depth = 8;

    const Patterns &patterns;
    llvm::DenseMap<std::pair<llvm::Value *, unsigned>, llvm::Value *> twins;

    // LLVM moves a broadcast past arithmetic, which leaves vector code of which one lane matters.
    static llvm::Value *lane_behind(llvm::Value *vector, unsigned lane, llvm::IRBuilder<> &builder,
                                    int depth = 0)
    {
        if (llvm::Value *scalar = llvm::findScalarElement(vector, lane))
            return scalar;
        auto *instruction = llvm::dyn_cast<llvm::Instruction>(vector);
        if (auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(vector)) {
            const Lane from = source_of(*shuffle, static_cast<int>(lane));
            return lane_behind(from.vector, static_cast<unsigned>(from.index), builder, depth);
        }
        if (!instruction || depth == max_depth || !is_warp_vector(vector) ||
            !is_lanewise(*instruction))
            return builder.CreateExtractElement(vector, lane);
        llvm::Instruction *twin = instruction->clone();
        twin->mutateType(vector->getType()->getScalarType());
        for (llvm::Use &operand : twin->operands())
            if (operand->getType()->isVectorTy())
                operand.set(lane_behind(operand, lane, builder, depth + 1));
        return builder.Insert(twin);
    }

    llvm::Value *row_bases(llvm::Value *vector, const Pattern &pattern, llvm::IRBuilder<> &builder)
    {
        llvm::Value *firsts = builder.CreateVectorSplat(warp_lanes, row_of(vector, 0, builder));
        if (pattern.gap())
            return firsts;
        for (unsigned row = 1; row < patterns.rows().count(); row++)
            firsts = builder.CreateInsertElement(firsts, row_of(vector, row, builder), row);
        return builder.CreateShuffleVector(
            firsts, llvm::createReplicatedMask(patterns.rows().lanes, patterns.rows().count()));
    }

    // The same operation on scalars, placed beside it.
    llvm::Value *twin_of(llvm::Instruction &original, unsigned row)
    {
        if (llvm::Value *twin = twins.lookup({&original, row}))
            return twin;
        llvm::Instruction *twin = llvm::IRBuilder<>(&original).Insert(original.clone());
        twin->mutateType(original.getType()->getScalarType());
        twins[{&original, row}] = twin;
        for (llvm::Use &operand : twin->operands())
            if (operand->getType()->isVectorTy())
                operand.set(convert_operand(
                    operand, [&](llvm::IRBuilder<> &at) { return row_of(operand, row, at); }));
        return twin;
    }
};

} // namespace simt

#endif
