// Spells out the accesses whose lanes lie at distances known at compile time, such as a field of an
// array of structs or a column of a tile. Plain loads and stores at constant offsets beat a gather.
#ifndef SIMT_OPTIMIZER_FIXED_ACCESSES_H
#define SIMT_OPTIMIZER_FIXED_ACCESSES_H

#include "scalar_lanes.h"

namespace simt
{

// A call of either marker. The operands are those of simt_load_fixed and simt_store_fixed.
class FixedAccess
{
  public:
    FixedAccess(llvm::CallInst &call, const Patterns &patterns)
        : call(call), pattern(patterns.of(call.getArgOperand(offsets))), builder(&call)
    {
    }

    // Does the access if it can, and answers the headers' question whether it has.
    void resolve(ScalarLanes &scalars)
    {
        const bool is_fixed = can_be_spelt_out();
        if (calls(call, fixed_store_marker)) {
            if (is_fixed)
                store(scalars);
            call.replaceAllUsesWith(builder.getInt1(is_fixed));
        } else {
            llvm::Value *result = builder.CreateInsertValue(llvm::UndefValue::get(call.getType()),
                                                            builder.getInt1(is_fixed), 0);
            call.replaceAllUsesWith(is_fixed ? builder.CreateInsertValue(result, load(scalars), 1)
                                             : result);
        }
        call.eraseFromParent();
    }

  private:
    enum Operand : unsigned { base, stride, format, active, offsets, stored };

    llvm::CallInst &call;
    const MaybePattern pattern;
    llvm::IRBuilder<> builder;

    const llvm::ConstantInt *constant(Operand operand) const
    {
        return llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(operand));
    }

    // A row that spans pages is left as a gather, which also keeps the kernel from sweeping.
    bool can_be_spelt_out() const
    {

        const std::optional<Spread> spread =
            pattern ? pattern->spread(0, warp_lanes, false) : std::nullopt;
        return spread && constant(format) && constant(active) && constant(active)->isMinusOne() &&
               constant(stride) && constant(stride)->getValue().ult(page_bytes) &&
               (spread->most - spread->least) * constant(stride)->getSExtValue() < page_bytes;
    }

    llvm::Type *element()
    {
        return builder.getIntNTy(8 * std::abs(constant(format)->getSExtValue()));
    }

    llvm::Value *address(unsigned lane, ScalarLanes &scalars)
    {
        const int64_t bytes = constant(stride)->getSExtValue();
        llvm::Value *first = builder.CreateSExt(
            scalars.row_of(call.getArgOperand(offsets), lane / row_lanes, builder),
            builder.getInt64Ty());
        llvm::Value *row = builder.CreateGEP(builder.getInt8Ty(), call.getArgOperand(base),
                                             builder.CreateMul(first, builder.getInt64(bytes)));
        llvm::Value *own = builder.CreateConstGEP1_64(
            builder.getInt8Ty(), row, static_cast<int32_t>(pattern->step(lane)) * bytes);
        return builder.CreatePointerCast(own, llvm::PointerType::getUnqual(element()));
    }

    llvm::Value *load(ScalarLanes &scalars)
    {
        llvm::Value *lanes = llvm::UndefValue::get(warp_of(element()));
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            lanes = builder.CreateInsertElement(
                lanes, builder.CreateAlignedLoad(element(), address(lane, scalars), llvm::Align()),
                lane);
        return builder.CreateIntCast(lanes, warp_of(builder.getInt32Ty()),
                                     constant(format)->isNegative());
    }

    void store(ScalarLanes &scalars)
    {
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            builder.CreateAlignedStore(
                builder.CreateTrunc(builder.CreateExtractElement(call.getArgOperand(stored), lane),
                                    element()),
                address(lane, scalars), llvm::Align());
    }
};

inline bool resolve_fixed_accesses(llvm::Function &function)
{
    llvm::SmallVector<llvm::CallInst *> found;
    for (llvm::Instruction &instruction : llvm::instructions(function))
        if (calls(instruction, fixed_load_marker) || calls(instruction, fixed_store_marker))
            found.push_back(llvm::cast<llvm::CallInst>(&instruction));
    if (found.empty())
        return false;
    const Patterns patterns(function);
    ScalarLanes scalars(patterns);
    for (llvm::CallInst *call : found)
        FixedAccess(*call, patterns).resolve(scalars);
    return true;
}

} // namespace simt

#endif
