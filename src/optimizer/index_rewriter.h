// Answers the two questions that every LOAD and STORE asks of its index vector: what the first lane
// of each row holds, and how far the other lanes are from it.
#ifndef SIMT_OPTIMIZER_INDEX_REWRITER_H
#define SIMT_OPTIMIZER_INDEX_REWRITER_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

#include "scalar_lanes.h"

namespace simt
{

class IndexRewriter
{
  public:
    IndexRewriter(const Patterns &patterns, const llvm::LoopInfo &loops)
        : patterns(patterns), loops(loops), scalars(patterns)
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

    // Whether a value goes into the index of an access whose pattern is not yet settled.
    static bool feeds_an_address(llvm::Instruction &value)
    {
        Instructions derived;
        derived.insert(&value);
        add_dependents(derived, [](const llvm::Instruction *user) {
            return llvm::isa<llvm::BinaryOperator, llvm::CastInst>(user) || is_row_broadcast(*user);
        });
        return llvm::any_of(llvm::make_pointee_range(derived), is_row_broadcast);
    }

    static bool is_lane_read(const llvm::Instruction &instruction)
    {
        return llvm::isa<llvm::ExtractElementInst>(instruction) &&
               is_warp_vector(instruction.getOperand(0)) &&
               llvm::isa<llvm::ConstantInt>(instruction.getOperand(1));
    }

    // Answers simt_rows_adjoin; null if it cannot.
    llvm::Value *adjoining(llvm::Instruction &instruction)
    {
        const MaybePattern pattern = calls(instruction, adjoining_marker)
                                         ? patterns.of(instruction.getOperand(0))
                                         : MaybePattern();
        return pattern && pattern->gap()
                   ? llvm::ConstantInt::getBool(instruction.getType(),
                                                pattern->step(half_warps.lanes, warp_lanes) ==
                                                    half_warps.lanes)
                   : nullptr;
    }

    // The distance between the rows, as simt_index_ulong computes it; null if it is not known.
    llvm::Value *known_gap(llvm::Instruction &instruction)
    {
        using namespace llvm::PatternMatch;
        llvm::Value *vector = nullptr;
        if (!match(&instruction,
                   m_Sub(m_ExtractElt(m_Value(vector), m_SpecificInt(half_warps.lanes)),
                         m_ExtractElt(m_Deferred(vector), m_Zero()))))
            return nullptr;
        const MaybePattern pattern = patterns.of(vector);
        return pattern && pattern->gap()
                   ? llvm::ConstantInt::get(instruction.getType(),
                                            pattern->step(half_warps.lanes, warp_lanes))
                   : nullptr;
    }

    // Answers simt_row_steps; null if it cannot.
    llvm::Value *row_steps(llvm::Instruction &instruction)
    {
        using namespace llvm::PatternMatch;
        llvm::Value *vector = nullptr;
        llvm::Instruction *firsts = nullptr;
        const llvm::Loop *loop = loops.getLoopFor(instruction.getParent());
        if (!match(&instruction, m_Sub(m_Value(vector), m_Instruction(firsts))) ||
            !is_row_broadcast(*firsts) || firsts->getOperand(0) != vector ||
            !can_tell_steps(vector, loop))
            return nullptr;
        llvm::IRBuilder<> builder(&instruction);
        return steps_of(vector, loop, builder);
    }

    // For where LLVM has taken that question apart. Only a pattern vouches for the lanes that a
    // broadcast does not read: LLVM may have made them poison.
    llvm::Value *row_broadcast(llvm::Instruction &instruction)
    {
        if (!is_row_broadcast(instruction) || !can_tell_steps(instruction.getOperand(0), nullptr))
            return nullptr;
        llvm::IRBuilder<> builder(&instruction);
        return builder.CreateSub(instruction.getOperand(0),
                                 steps_of(instruction.getOperand(0), nullptr, builder));
    }

    // The first lane of a row, computed in scalars; null if that does not pay.
    llvm::Value *lane_read(llvm::Instruction &instruction)
    {
        if (!is_lane_read(instruction))
            return nullptr;
        llvm::Value *vector = instruction.getOperand(0);
        const uint64_t lane =
            llvm::cast<llvm::ConstantInt>(instruction.getOperand(1))->getZExtValue();
        if (lane >= warp_lanes || lane % patterns.rows().lanes != 0 ||
            !is_worth_splitting(vector, instruction))
            return nullptr;
        llvm::IRBuilder<> builder(&instruction);
        return scalars.row_of(vector, static_cast<unsigned>(lane / patterns.rows().lanes), builder);
    }

  private:
    static constexpr int max_depth = 8;

    const Patterns &patterns;
    const llvm::LoopInfo &loops;
    ScalarLanes scalars;

    static std::array<int, warp_lanes> row_starts()
    {
        std::array<int, warp_lanes> mask{};
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            mask[lane] = static_cast<int>(half_warps.start_of(lane));
        return mask;
    }

    // The question is about half warps. Of shorter rows, that takes the distance between them.
    bool can_tell_steps(llvm::Value *vector, const llvm::Loop *loop) const
    {
        const MaybePattern pattern = patterns.of(vector);
        if (patterns.rows().lanes < half_warps.lanes)
            return pattern && pattern->gap();
        return pattern ||
               (loop && !loop->isLoopInvariant(vector) && has_invariant_steps(vector, *loop));
    }

    bool is_worth_splitting(llvm::Value *vector, const llvm::Instruction &reader) const
    {
        const llvm::Loop *loop = loops.getLoopFor(reader.getParent());
        return scalars.splits(vector) &&
               (patterns.of(vector) || (loop && has_invariant_steps(vector, *loop)));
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
        if (depth == max_depth || !patterns.is_linear(instruction))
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
        if (const MaybePattern pattern = patterns.of(vector))
            return ScalarLanes::steps_of(*pattern, vector->getType()->getScalarType(),
                                         half_warps.lanes);
        if (loop->isLoopInvariant(vector))
            return builder.CreateSub(vector, builder.CreateShuffleVector(vector, row_starts()));
        const auto &operation = *llvm::cast<llvm::BinaryOperator>(vector);
        std::array<llvm::Value *, 2> operands = {operation.getOperand(0), operation.getOperand(1)};
        for (unsigned at = 0; at < 2; at++)
            if (factor_of(operation) != at)
                operands[at] = steps_of(operands[at], loop, builder);
        return builder.CreateBinOp(operation.getOpcode(), operands[0], operands[1]);
    }
};

inline bool rewrite_indices(llvm::Function &function, const llvm::LoopInfo &loops)
{
    const Patterns patterns(function);
    IndexRewriter rewriter(patterns, loops);
    const llvm::SmallVector<llvm::Instruction *> all = instructions_of(function);
    bool changed = false;
    // Gaps and steps go first, while the lane reads and broadcasts in them are still there.
    for (const auto answer :
         {&IndexRewriter::adjoining, &IndexRewriter::known_gap, &IndexRewriter::row_steps,
          &IndexRewriter::row_broadcast, &IndexRewriter::lane_read}) {
        for (llvm::Instruction *question : all) {
            if (llvm::Value *better =
                    question->use_empty() ? nullptr : (rewriter.*answer)(*question)) {
                question->replaceAllUsesWith(better);
                changed = true;
            }
        }
    }
    return changed;
}

} // namespace simt

#endif
