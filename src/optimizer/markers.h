// Takes over some functions of the headers. Those that convert between a mask's two forms then let
// the optimiser see it as nothing but 32 bits, which it reasons about well. The others put
// questions that later passes answer.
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
        llvm::Value *result = write(function->arg_begin(), builder);
        builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
    }
}

inline llvm::CallInst *call_marker(const char *name, llvm::Type *result,
                                   llvm::ArrayRef<llvm::Value *> operands,
                                   llvm::IRBuilder<> &builder)
{
    llvm::SmallVector<llvm::Type *> types;
    for (const llvm::Value *operand : operands)
        types.push_back(operand->getType());
    llvm::CallInst *call =
        builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(
                               name, llvm::FunctionType::get(result, types, false)),
                           operands);
    call->getCalledFunction()->setDoesNotThrow();
    call->getCalledFunction()->setWillReturn();
    return call;
}

// With an effect of its own, the call is never moved or merged with another.
inline llvm::Value *pinned(llvm::CallInst *call)
{
    call->getCalledFunction()->setOnlyAccessesInaccessibleMemory();
    return call;
}

// A marker that only tells of an address, its first operand.
inline llvm::Value *note(const char *name, llvm::ArrayRef<llvm::Value *> operands,
                         llvm::IRBuilder<> &builder)
{
    llvm::CallInst *call = call_marker(name, builder.getVoidTy(), operands, builder);
    call->getCalledFunction()->addParamAttr(0, llvm::Attribute::NoCapture);
    return pinned(call);
}

inline llvm::Value *as_lanes(llvm::Value *pointer, llvm::IRBuilder<> &builder)
{
    return builder.CreatePointerCast(pointer,
                                     llvm::PointerType::getUnqual(warp_of(builder.getInt32Ty())));
}

inline llvm::Value *load_lanes(llvm::Value *pointer, llvm::IRBuilder<> &builder)
{
    return builder.CreateAlignedLoad(warp_of(builder.getInt32Ty()), as_lanes(pointer, builder),
                                     llvm::Align(4));
}

inline void store_lanes(llvm::Value *lanes, llvm::Value *pointer, llvm::IRBuilder<> &builder)
{
    builder.CreateAlignedStore(lanes, as_lanes(pointer, builder), llvm::Align(4));
}

inline void plant_markers(llvm::Module &module)
{
    using Builder = llvm::IRBuilder<>;
    redefine(module, "simt_reg_settle",
             [](llvm::Argument *arguments, Builder &) { return arguments; });
    redefine(module, "simt_condition_bits", [](llvm::Argument *arguments, Builder &builder) {
        return pinned(call_marker(condition_marker, builder.getInt32Ty(),
                                  builder.CreateIsNotNull(load_lanes(arguments, builder)),
                                  builder));
    });
    redefine(module, "simt_truth_from_bits", [](llvm::Argument *arguments, Builder &builder) {
        llvm::Value *booleans = builder.CreateBitCast(&arguments[1], warp_of(builder.getInt1Ty()));
        store_lanes(builder.CreateSExt(booleans, warp_of(builder.getInt32Ty())), arguments,
                    builder);
        return builder.getTrue();
    });
    redefine(module, "simt_has_optimizer",
             [](llvm::Argument *, Builder &builder) { return builder.getTrue(); });
    redefine(module, "simt_may_sweep", [](llvm::Argument *, Builder &builder) {
        return pinned(call_marker(sweep_marker, builder.getInt1Ty(), {}, builder));
    });
    redefine(module, "simt_rows_adjoin", [](llvm::Argument *arguments, Builder &builder) {
        llvm::CallInst *call = call_marker(adjoining_marker, builder.getInt1Ty(),
                                           load_lanes(arguments, builder), builder);
        call->getCalledFunction()->setDoesNotAccessMemory();
        call->getCalledFunction()->setSpeculatable();
        return call;
    });
    redefine(module, "simt_prefetch", [](llvm::Argument *arguments, Builder &builder) {
        return note(prefetch_marker, {&arguments[0], &arguments[1], &arguments[2]}, builder);
    });
    redefine(module, "simt_note_atomic", [](llvm::Argument *arguments, Builder &builder) {
        return note(atomic_marker, {&arguments[0]}, builder);
    });
    redefine(module, "simt_load_fixed", [](llvm::Argument *arguments, Builder &builder) {
        llvm::CallInst *call =
            call_marker(fixed_load_marker,
                        llvm::StructType::get(builder.getInt1Ty(), warp_of(builder.getInt32Ty())),
                        {&arguments[0], &arguments[1], &arguments[2], &arguments[3],
                         load_lanes(&arguments[4], builder)},
                        builder);
        call->getCalledFunction()->setOnlyReadsMemory();
        store_lanes(builder.CreateExtractValue(call, 1), &arguments[5], builder);
        return builder.CreateExtractValue(call, 0);
    });
    redefine(module, "simt_store_fixed", [](llvm::Argument *arguments, Builder &builder) {
        llvm::CallInst *call =
            call_marker(fixed_store_marker, builder.getInt1Ty(),
                        {&arguments[0], &arguments[1], &arguments[2], &arguments[3],
                         load_lanes(&arguments[4], builder), load_lanes(&arguments[5], builder)},
                        builder);
        call->getCalledFunction()->setOnlyAccessesArgMemory();
        return call;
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

inline bool deny_adjoining(llvm::Function &function)
{
    return drop_markers(function, adjoining_marker,
                        llvm::ConstantInt::getFalse(function.getContext()));
}

inline void resolve_all_markers(llvm::Function &function)
{
    resolve_markers(function, [](llvm::Value *) { return true; });
}

} // namespace simt

#endif
