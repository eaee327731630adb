// Keeps masks as full-width lanes on instruction sets that have no mask registers.
//
// LLVM holds a vector of booleans in the narrowest integers that fill a register, so it packs and
// unpacks a mask whenever two are combined or one crosses a branch.
#ifndef SIMT_OPTIMIZER_MASK_WIDENER_H
#define SIMT_OPTIMIZER_MASK_WIDENER_H

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/InlineAsm.h>

#include "ir.h"

namespace simt
{

class MaskWidener
{
  public:
    MaskWidener(llvm::Function &function, unsigned lanes, bool is_neon)
        : function(function), is_neon(is_neon),
          narrow_type(
              llvm::FixedVectorType::get(llvm::Type::getInt1Ty(function.getContext()), lanes)),
          wide_type(
              llvm::FixedVectorType::get(llvm::Type::getInt32Ty(function.getContext()), lanes)),
          settle(llvm::InlineAsm::get(llvm::FunctionType::get(wide_type, {wide_type}, false), "",
                                      is_neon ? "=w,0" : "=x,0", false))
    {
    }

    // Leaves the narrow masks behind as dead code.
    void run()
    {
        llvm::SmallVector<llvm::Instruction *> masks = instructions_of(function);
        llvm::erase_if(masks, [&](const llvm::Instruction *instruction) {
            return instruction->getType() != narrow_type;
        });
        for (llvm::Instruction *mask : masks)
            widen(*mask);
        for (llvm::Instruction *mask : masks) {
            if (auto *phi = llvm::dyn_cast<llvm::PHINode>(mask))
                for (llvm::BasicBlock *source : phi->blocks())
                    llvm::cast<llvm::PHINode>(wide[phi])->addIncoming(
                        wide_of(phi->getIncomingValueForBlock(source)), source);
            for (llvm::Use &use : llvm::make_early_inc_range(mask->uses()))
                redirect(use);
        }
    }

  private:
    llvm::Function &function;
    const bool is_neon;
    llvm::Type *narrow_type;
    llvm::Type *wide_type;
    llvm::InlineAsm *settle;
    llvm::DenseMap<llvm::Value *, llvm::Value *> wide;
    llvm::SmallPtrSet<llvm::Value *, 32> extensions;

    static bool combines_masks(const llvm::Instruction &instruction)
    {
        return instruction.isBitwiseLogicOp() ||
               llvm::isa<llvm::SelectInst, llvm::PHINode, llvm::FreezeInst>(instruction);
    }

    llvm::Value *wide_of(llvm::Value *mask) const
    {
        if (llvm::isa<llvm::Constant>(mask))
            return llvm::IRBuilder<>(function.getContext()).CreateSExt(mask, wide_type);
        llvm::Value *found = wide.lookup(mask);
        return found ? found : llvm::UndefValue::get(wide_type); // It is in unreachable code.
    }

    void widen(llvm::Instruction &mask)
    {
        llvm::IRBuilder<> builder(mask.getNextNode());
        llvm::Value *result = nullptr;
        if (!combines_masks(mask)) {
            llvm::Value *uniform = llvm::getSplatValue(&mask);
            llvm::Value *extension =
                uniform ? builder.CreateVectorSplat(
                              llvm::cast<llvm::VectorType>(wide_type)->getElementCount(),
                              builder.CreateSExt(uniform, builder.getInt32Ty()))
                        : builder.CreateSExt(&mask, wide_type);
            extensions.insert(extension);
            llvm::CallInst *call = builder.CreateCall(settle, {extension});
            call->setDoesNotAccessMemory();
            call->setDoesNotThrow();
            call->addFnAttr(llvm::Attribute::WillReturn);
            result = call;
        } else if (llvm::isa<llvm::PHINode>(mask)) {
            // Placed after the last phi, it would take over the debug records of what follows.
            result = llvm::IRBuilder<>(&mask).CreatePHI(wide_type, mask.getNumOperands());
        } else if (llvm::isa<llvm::FreezeInst>(mask)) {
            result = wide_of(mask.getOperand(0));
        } else if (llvm::isa<llvm::SelectInst>(mask)) {
            result = choose(mask.getOperand(0), wide_of(mask.getOperand(1)),
                            wide_of(mask.getOperand(2)), builder);
        } else {
            result = builder.CreateBinOp(llvm::cast<llvm::BinaryOperator>(mask).getOpcode(),
                                         wide_of(mask.getOperand(0)), wide_of(mask.getOperand(1)));
        }
        wide[&mask] = result;
    }

    llvm::Value *choose(llvm::Value *condition, llvm::Value *on, llvm::Value *off,
                        llvm::IRBuilder<> &builder) const
    {
        if (condition->getType() != narrow_type)
            return builder.CreateSelect(condition, on, off);
        return mix(wide_of(condition), on, off, builder);
    }

    // Against zero that is one instruction; and NEON's blend reads every bit, not only the sign.
    bool is_bit_select(const llvm::Instruction &select) const
    {
        const auto is_zero = [](const llvm::Value *value) {
            return llvm::isa<llvm::ConstantAggregateZero>(value);
        };
        return select.getType()->getScalarSizeInBits() == 32 &&
               (is_neon || llvm::any_of(select.operands(), is_zero));
    }

    llvm::Value *blend(llvm::Instruction &select, llvm::Value *mask) const
    {
        llvm::IRBuilder<> builder(&select);
        llvm::Value *on = builder.CreateBitCast(select.getOperand(1), wide_type);
        llvm::Value *off = builder.CreateBitCast(select.getOperand(2), wide_type);
        return builder.CreateBitCast(mix(mask, on, off, builder), select.getType());
    }

    static llvm::Value *mix(llvm::Value *mask, llvm::Value *on, llvm::Value *off,
                            llvm::IRBuilder<> &builder)
    {
        return builder.CreateOr(builder.CreateAnd(mask, on),
                                builder.CreateAnd(builder.CreateNot(mask), off));
    }

    void redirect(llvm::Use &use) const
    {
        auto *user = llvm::cast<llvm::Instruction>(use.getUser());
        const auto *mask = llvm::cast<llvm::Instruction>(use.get());
        if (extensions.count(user) || (user->getType() == narrow_type && combines_masks(*user)))
            return;
        if (!combines_masks(*mask) && !llvm::getSplatValue(mask) &&
            mask->getParent() == user->getParent())
            return; // The code generator does best with a comparison right beside its use.
        llvm::Value *lanes = wide_of(use.get());
        if (llvm::isa<llvm::SExtInst>(user) && user->getType() == wide_type)
            user->replaceAllUsesWith(lanes);
        else if (llvm::isa<llvm::ZExtInst>(user) && user->getType() == wide_type)
            user->replaceAllUsesWith(llvm::IRBuilder<>(user).CreateNeg(lanes));
        else if (llvm::isa<llvm::SelectInst>(user) && is_bit_select(*user))
            user->replaceAllUsesWith(blend(*user, lanes));
        else
            use.set(llvm::IRBuilder<>(user).CreateICmpSLT(lanes,
                                                          llvm::Constant::getNullValue(wide_type)));
    }
};

} // namespace simt

#endif
