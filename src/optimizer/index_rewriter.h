// Answers the two questions that every LOAD and STORE asks of its index vector: what the first lane
// of each row holds, and how far the other lanes are from it.
#ifndef SIMT_OPTIMIZER_INDEX_REWRITER_H
#define SIMT_OPTIMIZER_INDEX_REWRITER_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

#include "patterns.h"

namespace simt
{

class IndexRewriter
{
  public:
    IndexRewriter(const Patterns &patterns, const llvm::LoopInfo &loops)
        : patterns(patterns), loops(loops)
    {
    }

    // The shuffle in simt_row_steps.
    static bool is_row_broadcast(const llvm::Instruction &instruction)
    {
        const auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction);
        return shuffle && shuffle->getType()->isIntOrIntVectorTy() &&
               is_warp_vector(shuffle->getOperand(0)) &&
               shuffle->getShuffleMask().equals(row_starts());
    }

    static bool is_lane_read(const llvm::Instruction &instruction)
    {
        return llvm::isa<llvm::ExtractElementInst>(instruction) &&
               is_warp_vector(instruction.getOperand(0)) &&
               llvm::isa<llvm::ConstantInt>(instruction.getOperand(1));
    }

    // A better way to compute one of those two instructions, or null.
    llvm::Value *rewrite(llvm::Instruction &instruction)
    {
        llvm::Value *vector = instruction.getOperand(0);
        if (is_lane_read(instruction)) {
            const uint64_t lane =
                llvm::cast<llvm::ConstantInt>(instruction.getOperand(1))->getZExtValue();
            const bool pays = lane < warp_lanes && lane % row_lanes == 0 &&
                              is_worth_splitting(vector, instruction);
            return pays ? lane_of(vector, static_cast<unsigned>(lane)) : nullptr;
        }
        const llvm::Loop *loop = loops.getLoopFor(instruction.getParent());
        if (!patterns.of(vector) &&
            !(loop && !loop->isLoopInvariant(vector) && has_invariant_steps(vector, *loop)))
            return nullptr;
        llvm::IRBuilder<> builder(&instruction);
        llvm::Value *steps = steps_of(vector, loop, builder);
        // Instruction combining could cancel vector - (vector - steps), but often reassociates
        // first.
        for (llvm::User *user : instruction.users())
            if (llvm::PatternMatch::match(
                    user, llvm::PatternMatch::m_Sub(llvm::PatternMatch::m_Specific(vector),
                                                    llvm::PatternMatch::m_Specific(&instruction))))
                user->replaceAllUsesWith(steps);
        return builder.CreateSub(vector, steps);
    }

  private:
    static constexpr int max_depth = 8;

    const Patterns &patterns;
    const llvm::LoopInfo &loops;
    llvm::DenseMap<std::pair<llvm::Value *, unsigned>, llvm::Value *> scalars;

    static std::array<int, warp_lanes> row_starts()
    {
        std::array<int, warp_lanes> mask{};
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            mask[lane] = static_cast<int>(row_start(lane));
        return mask;
    }

    bool is_worth_splitting(llvm::Value *vector, const llvm::Instruction &reader) const
    {
        const llvm::Loop *loop = loops.getLoopFor(reader.getParent());
        return splits(vector) &&
               (patterns.of(vector) || (loop && has_invariant_steps(vector, *loop)));
    }

    // Whether one lane of a value is cheaper to compute from lanes of its operands.
    bool splits(llvm::Value *vector) const
    {
        const auto *instruction = llvm::dyn_cast<llvm::Instruction>(vector);
        if (!instruction)
            return false;
        if (patterns.of(vector))
            return is_lanewise(*instruction) || llvm::isa<llvm::PHINode>(instruction);
        return is_linear(*instruction) &&
               (patterns.of(instruction->getOperand(0)) ||
                patterns.of(instruction->getOperand(1)) || splits(instruction->getOperand(0)));
    }

    bool is_linear(const llvm::Instruction &instruction) const
    {
        switch (instruction.getOpcode()) {
        case llvm::Instruction::Add:
        case llvm::Instruction::Sub:
            return true;
        case llvm::Instruction::Mul:
            return patterns.is_row_uniform(instruction.getOperand(0)) ||
                   patterns.is_row_uniform(instruction.getOperand(1));
        case llvm::Instruction::Shl:
            return patterns.is_row_uniform(instruction.getOperand(1));
        default:
            return false;
        }
    }

    // Which operand of a linear instruction is a factor, if it is not a sum.
    std::optional<unsigned> factor_of(const llvm::Instruction &instruction) const
    {
        if (instruction.getOpcode() != llvm::Instruction::Mul &&
            instruction.getOpcode() != llvm::Instruction::Shl)
            return {};
        return patterns.is_row_uniform(instruction.getOperand(1)) ? 1 : 0;
    }

    // Whether all that a loop changes in a vector is the base of its rows.
    bool has_invariant_steps(llvm::Value *vector, const llvm::Loop &loop, int depth = 0) const
    {
        if (patterns.of(vector) || loop.isLoopInvariant(vector))
            return true;
        const auto &instruction = *llvm::cast<llvm::Instruction>(vector);
        if (depth == max_depth || !is_linear(instruction))
            return false;
        const std::optional<unsigned> factor = factor_of(instruction);
        if (factor && !loop.isLoopInvariant(instruction.getOperand(*factor)))
            return false;
        return has_invariant_steps(instruction.getOperand(0), loop, depth + 1) &&
               has_invariant_steps(instruction.getOperand(1), loop, depth + 1);
    }

    // The steps as a constant, or else from values that the loop does not change.
    llvm::Value *steps_of(llvm::Value *vector, const llvm::Loop *loop,
                          llvm::IRBuilder<> &builder) const
    {
        if (const MaybePattern pattern = patterns.of(vector)) {
            std::array<llvm::Constant *, warp_lanes> steps{};
            for (unsigned lane = 0; lane < warp_lanes; lane++)
                steps[lane] =
                    llvm::ConstantInt::get(vector->getType()->getScalarType(), pattern->step(lane));
            return llvm::ConstantVector::get(steps);
        }
        if (loop->isLoopInvariant(vector))
            return builder.CreateSub(vector, builder.CreateShuffleVector(vector, row_starts()));
        const auto &operation = *llvm::cast<llvm::BinaryOperator>(vector);
        std::array<llvm::Value *, 2> operands = {operation.getOperand(0), operation.getOperand(1)};
        for (unsigned at = 0; at < 2; at++)
            if (factor_of(operation) != at)
                operands[at] = steps_of(operands[at], loop, builder);
        return builder.CreateBinOp(operation.getOpcode(), operands[0], operands[1]);
    }

    // A scalar twin of one lane of a vector, placed beside it.
    llvm::Value *lane_of(llvm::Value *vector, unsigned lane)
    {
        auto *original = llvm::cast<llvm::Instruction>(vector);
        if (llvm::Value *scalar = scalars.lookup({vector, lane}))
            return scalar;
        llvm::Instruction *twin = original->clone();
        twin->mutateType(vector->getType()->getScalarType());
        twin->insertBefore(original);
        scalars[{vector, lane}] = twin;
        for (llvm::Use &operand : twin->operands())
            if (operand->getType()->isVectorTy())
                operand.set(operand_lane(operand, lane));
        return twin;
    }

    llvm::Value *operand_lane(llvm::Use &operand, unsigned lane)
    {
        llvm::Value *vector = operand.get();
        if (splits(vector))
            return lane_of(vector, lane);
        if (llvm::Value *scalar = llvm::findScalarElement(vector, lane))
            return scalar;
        auto *before = llvm::cast<llvm::Instruction>(operand.getUser());
        if (auto *phi = llvm::dyn_cast<llvm::PHINode>(before)) {
            // A block that a phi lists twice must bring the same value both times.
            llvm::BasicBlock *source = phi->getIncomingBlock(operand);
            if (llvm::Value *earlier = phi->getIncomingValueForBlock(source); earlier != vector)
                return earlier;
            before = source->getTerminator();
        }
        return llvm::IRBuilder<>(before).CreateExtractElement(vector, lane);
    }
};

} // namespace simt

#endif
