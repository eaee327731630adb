// Takes over the functions of the headers that convert between a mask's two forms. The optimiser
// then sees a mask as nothing but 32 bits, which it reasons about well.
#ifndef SIMT_OPTIMIZER_MARKERS_H
#define SIMT_OPTIMIZER_MARKERS_H

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "ir.h"

namespace simt
{

// Gives a new body to a function, if the module has it. `write` returns the result.
template <typename Write> void redefine(llvm::Module &module, llvm::StringRef name, Write write)
{
    if (llvm::Function *function = module.getFunction(name)) {
        function->dropAllReferences();
        llvm::IRBuilder<> builder(llvm::BasicBlock::Create(module.getContext(), "", function));
        builder.CreateRet(write(function->arg_begin(), builder));
    }
}

inline llvm::FunctionCallee declare_marker(llvm::Module &module, llvm::IRBuilder<> &builder)
{
    llvm::FunctionCallee marker = module.getOrInsertFunction(condition_marker, builder.getInt32Ty(),
                                                             warp_of(builder.getInt1Ty()));
    auto *declared = llvm::cast<llvm::Function>(marker.getCallee());
    declared->setDoesNotAccessMemory();
    declared->setDoesNotThrow();
    declared->setWillReturn();
    declared->setSpeculatable();
    return marker;
}

inline void plant_markers(llvm::Module &module)
{
    using Builder = llvm::IRBuilder<>;
    llvm::Type *lanes = warp_of(llvm::Type::getInt32Ty(module.getContext()));
    llvm::Type *pointer = llvm::PointerType::getUnqual(lanes);
    const llvm::Align aligned(4);
    redefine(module, "simt_reg_settle",
             [](llvm::Argument *arguments, Builder &) { return arguments; });
    redefine(module, "simt_condition_bits", [&](llvm::Argument *arguments, Builder &builder) {
        llvm::Value *truth = builder.CreateAlignedLoad(
            lanes, builder.CreatePointerCast(arguments, pointer), aligned);
        return builder.CreateCall(declare_marker(module, builder), builder.CreateIsNotNull(truth));
    });
    redefine(module, "simt_truth_from_bits", [&](llvm::Argument *arguments, Builder &builder) {
        llvm::Value *booleans = builder.CreateBitCast(&arguments[1], warp_of(builder.getInt1Ty()));
        builder.CreateAlignedStore(builder.CreateSExt(booleans, lanes),
                                   builder.CreatePointerCast(arguments, pointer), aligned);
        return builder.getTrue();
    });
}

// Replaces the markers that `is_due` picks by the cast that they stand for.
template <typename Predicate> bool resolve_markers(llvm::Function &function, Predicate is_due)
{
    bool changed = false;
    for (llvm::Instruction &instruction :
         llvm::make_early_inc_range(llvm::instructions(function))) {
        if (calls(instruction, condition_marker) && is_due(instruction.getOperand(0))) {
            instruction.replaceAllUsesWith(
                llvm::IRBuilder<>(&instruction)
                    .CreateBitCast(instruction.getOperand(0), instruction.getType()));
            instruction.eraseFromParent();
            changed = true;
        }
    }
    return changed;
}

inline void resolve_all_markers(llvm::Function &function)
{
    resolve_markers(function, [](llvm::Value *) { return true; });
}

} // namespace simt

#endif
