// The hope that a loop's `SET(i, i + stride)` runs with all lanes on, and so keeps the pattern of
// i.
#ifndef SIMT_OPTIMIZER_FULL_STEPS_H
#define SIMT_OPTIMIZER_FULL_STEPS_H

#include "index_rewriter.h"

namespace simt
{

// It has the operations of a Hope.
class FullStep
{
  public:
    static std::optional<FullStep> of(const Patterns &patterns, llvm::Instruction &instruction)
    {
        // LLVM writes a masked step by one as the extension of the mask.
        if (!llvm::isa<llvm::SelectInst, llvm::ZExtInst>(instruction) ||
            !instruction.getType()->isIntOrIntVectorTy())
            return {};
        const FullStep step(instruction);
        const auto *mask = llvm::dyn_cast<llvm::BitCastInst>(instruction.getOperand(0));
        return mask && mask->getSrcTy()->isIntegerTy(warp_lanes) && patterns.of(step.shortcut()) &&
                       steps_an_index(instruction)
                   ? std::optional(step)
                   : std::nullopt;
    }

    static MaybePattern comes_true(const Patterns &patterns, llvm::Instruction &instruction)
    {
        const std::optional<FullStep> step = of(patterns, instruction);
        return step ? patterns.of(step->shortcut()) : std::nullopt;
    }

    llvm::Value *shortcut() const
    {
        return llvm::isa<llvm::SelectInst>(instruction)
                   ? instruction->getOperand(1)
                   : llvm::ConstantInt::get(instruction->getType(), 1);
    }

    llvm::Value *test(const Patterns & /*patterns*/, ScalarLanes & /*scalars*/,
                      llvm::IRBuilder<> &builder) const
    {
        return builder.CreateICmpEQ(
            builder.CreateBitCast(instruction->getOperand(0), builder.getInt32Ty()),
            builder.getInt32(UINT32_MAX));
    }

  private:
    llvm::Instruction *instruction;

    explicit FullStep(llvm::Instruction &instruction) : instruction(&instruction)
    {
    }

    // Whether this, or a sum with it, is the next value of a variable that goes into an address.
    static bool steps_an_index(llvm::Instruction &step)
    {
        llvm::Instruction *next = &step;
        if (step.hasOneUse() && step.user_back()->getOpcode() == llvm::Instruction::Add)
            next = step.user_back();
        return llvm::any_of(next->operands(), [&](llvm::Value *operand) {
            auto *variable = llvm::dyn_cast<llvm::PHINode>(operand);
            return variable && llvm::is_contained(variable->incoming_values(), next) &&
                   IndexRewriter::feeds_an_address(*variable);
        });
    }
};

} // namespace simt

#endif
