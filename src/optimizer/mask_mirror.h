// Repeats in vectors the logic that was done on a mask's bits, for the masks that blend or load.
// That is cheaper than spreading the bits over the lanes at each use.
#ifndef SIMT_OPTIMIZER_MASK_MIRROR_H
#define SIMT_OPTIMIZER_MASK_MIRROR_H

#include "ir.h"

namespace simt
{

class MaskMirror
{
  public:
    void run(llvm::Function &function)
    {
        for (llvm::Instruction *cast : instructions_of(function)) {
            if (!llvm::isa<llvm::BitCastInst>(cast) || !is_warp_vector(cast) ||
                !cast->getOperand(0)->getType()->isIntegerTy(warp_lanes))
                continue;
            llvm::IRBuilder<> builder(cast);
            cast->replaceAllUsesWith(lanes_of(cast->getOperand(0), builder));
        }
        for (llvm::Instruction *user : instructions_of(function))
            if (!mirrors.count(user))
                for (llvm::Use &operand : user->operands())
                    if (llvm::Value *mirror = mirrors.lookup(operand))
                        operand.set(convert_operand(operand, [&](llvm::IRBuilder<> &builder) {
                            return builder.CreateBitCast(mirror, operand->getType());
                        }));
    }

  private:
    llvm::DenseMap<llvm::Value *, llvm::Value *> mirrors;

    llvm::Value *lanes_of(llvm::Value *bits, llvm::IRBuilder<> &builder)
    {
        if (llvm::Value *mirror = mirrors.lookup(bits))
            return mirror;
        auto *instruction = llvm::dyn_cast<llvm::Instruction>(bits);
        if (instruction && llvm::isa<llvm::BitCastInst>(bits) &&
            is_warp_vector(instruction->getOperand(0)))
            return instruction->getOperand(0);
        if (instruction && (instruction->isBitwiseLogicOp() ||
                            llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::FreezeInst>(bits)))
            return mirror(*instruction);
        std::array<llvm::Constant *, warp_lanes> lane_bits{};
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            lane_bits[lane] = builder.getInt32(1U << lane);
        llvm::Constant *own_bit = llvm::ConstantVector::get(lane_bits);
        return builder.CreateICmpEQ(
            builder.CreateAnd(builder.CreateVectorSplat(warp_lanes, bits), own_bit), own_bit);
    }

    llvm::Value *mirror(llvm::Instruction &original)
    {
        llvm::IRBuilder<> builder(&original);
        llvm::Instruction *copy = builder.Insert(original.clone());
        copy->mutateType(warp_of(builder.getInt1Ty()));
        mirrors[&original] = copy;
        for (llvm::Use &operand : copy->operands())
            if (operand->getType()->isIntegerTy(warp_lanes))
                operand.set(convert_operand(
                    operand, [&](llvm::IRBuilder<> &at) { return lanes_of(operand, at); }));
        return copy;
    }
};

} // namespace simt

#endif
