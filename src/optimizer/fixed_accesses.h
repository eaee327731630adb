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
    FixedAccess(llvm::CallInst &call, const Patterns &patterns, bool can_mask, ScalarLanes &scalars)
        : call(call), rows(patterns.rows), pattern(patterns.of(call.getArgOperand(offsets))),
          can_mask(can_mask), scalars(scalars), builder(&call)
    {
    }

    // Does the access if it can, and answers the headers' question whether it has.
    void resolve()
    {
        const bool is_fixed = can_be_spelt_out();
        if (calls(call, fixed_store_marker)) {
            if (is_fixed)
                store();
            call.replaceAllUsesWith(builder.getInt1(is_fixed));
        } else {
            llvm::Value *result = builder.CreateInsertValue(llvm::UndefValue::get(call.getType()),
                                                            builder.getInt1(is_fixed), 0);
            call.replaceAllUsesWith(is_fixed ? builder.CreateInsertValue(result, load(), 1)
                                             : result);
        }
        call.eraseFromParent();
    }

  private:
    enum Operand : unsigned { base, stride, format, active, offsets, stored };

    // The stretch of memory from a row's lowest element to its highest.
    struct Window {
        int start = 0; // In bytes from the first lane.
        int length = 0;
        llvm::SmallVector<int, 16> places;
    };

    llvm::CallInst &call;
    const Rows rows;
    const MaybePattern pattern;
    const bool can_mask;
    ScalarLanes &scalars;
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
        return spread && constant(format) && constant(stride) &&
               constant(stride)->getValue().ult(page_bytes) &&
               (spread->most - spread->least) * constant(stride)->getSExtValue() < page_bytes &&
               (is_full() || (can_mask && has_contiguous_words()));
    }

    bool is_full() const
    {
        return constant(active) && constant(active)->isMinusOne();
    }

    bool has_contiguous_words() const
    {
        for (unsigned lane = 0; lane < warp_lanes; lane++)
            if (distance(lane) != static_cast<int>(4 * (lane % rows.lanes)))
                return false;
        return element_bytes() == 4;
    }

    llvm::Value *lanes_in(unsigned row, llvm::Value *vector)
    {
        return builder.CreateShuffleVector(
            vector, llvm::createSequentialMask(row * rows.lanes, rows.lanes, 0));
    }

    llvm::Value *mask_of(unsigned row)
    {
        return lanes_in(
            row, builder.CreateBitCast(call.getArgOperand(active), warp_of(builder.getInt1Ty())));
    }

    int element_bytes() const
    {
        return std::abs(static_cast<int>(constant(format)->getSExtValue()));
    }

    llvm::Type *element()
    {
        return builder.getIntNTy(8 * element_bytes());
    }

    // How many bytes a lane lies beyond the first of its row.
    int distance(unsigned lane) const
    {
        return static_cast<int32_t>(pattern->step(lane)) *
               static_cast<int>(constant(stride)->getSExtValue());
    }

    llvm::Value *address(unsigned row, int bytes, llvm::Type *type)
    {
        llvm::Value *first = builder.CreateSExt(
            scalars.row_of(call.getArgOperand(offsets), row, builder), builder.getInt64Ty());
        llvm::Value *start =
            builder.CreateGEP(builder.getInt8Ty(), call.getArgOperand(base),
                              builder.CreateMul(first, call.getArgOperand(stride)));
        return builder.CreatePointerCast(
            builder.CreateConstGEP1_64(builder.getInt8Ty(), start, bytes),
            llvm::PointerType::getUnqual(type));
    }

    llvm::Value *load(unsigned row, int bytes, llvm::Type *type)
    {
        return builder.CreateAlignedLoad(type, address(row, bytes, type), llvm::Align());
    }

    void store(llvm::Value *value, unsigned row, int bytes)
    {
        builder.CreateAlignedStore(value, address(row, bytes, value->getType()), llvm::Align());
    }

    // Null unless the lanes lie close enough for whole registers and a shuffle to be cheaper.
    std::optional<Window> window_of(unsigned row) const
    {
        const int max_bytes = 8 * static_cast<int>(rows.lanes);
        Window window;
        for (unsigned lane = 0; lane < rows.lanes; lane++)
            window.start = std::min(window.start, distance(row * rows.lanes + lane));
        for (unsigned lane = 0; lane < rows.lanes; lane++) {
            const int bytes = distance(row * rows.lanes + lane) - window.start;
            if (bytes % element_bytes() != 0 || bytes >= max_bytes)
                return {};
            window.places.push_back(bytes / element_bytes());
            window.length = std::max(window.length, window.places.back() + 1);
        }
        return window;
    }

    // Two loads that overlap cover a window of any length, and read nothing outside it.
    llvm::Value *load_window(unsigned row, Window window)
    {
        const int length = 1 << llvm::Log2_32(window.length);
        const int rest = window.length - length;
        llvm::Type *type = llvm::FixedVectorType::get(element(), length);
        for (int &place : window.places)
            place += place < length ? 0 : length - rest;
        llvm::Value *front = load(row, window.start, type);
        llvm::Value *back = load(row, window.start + rest * element_bytes(), type);
        return builder.CreateShuffleVector(front, back, window.places);
    }

    // Null if its lanes must be loaded one by one.
    llvm::Value *load_row(unsigned row)
    {
        llvm::Type *type = llvm::FixedVectorType::get(element(), rows.lanes);
        if (!is_full())
            return builder.CreateMaskedLoad(type, address(row, 0, type), llvm::Align(),
                                            mask_of(row), llvm::Constant::getNullValue(type));
        const std::optional<Window> window = window_of(row);
        return window ? load_window(row, *window) : nullptr;
    }

    llvm::Value *load()
    {
        llvm::SmallVector<llvm::Value *> loaded;
        for (unsigned row = 0; row < rows.count(); row++)
            loaded.push_back(load_row(row));
        llvm::Value *lanes = llvm::UndefValue::get(warp_of(element()));
        if (llvm::is_contained(loaded, nullptr))
            for (unsigned lane = 0; lane < warp_lanes; lane++)
                lanes = builder.CreateInsertElement(
                    lanes, load(lane / rows.lanes, distance(lane), element()), lane);
        else
            lanes = llvm::concatenateVectors(builder, loaded);
        return builder.CreateIntCast(lanes, warp_of(builder.getInt32Ty()),
                                     constant(format)->isNegative());
    }

    // Fails if the lanes leave a gap, which may belong to another thread.
    bool store_window(unsigned row, const Window &window)
    {
        llvm::SmallVector<int> writers(window.length, -1);
        for (unsigned lane = 0; lane < rows.lanes; lane++)
            writers[window.places[lane]] = static_cast<int>(row * rows.lanes + lane);
        if (llvm::is_contained(writers, -1))
            return false;
        store(builder.CreateTrunc(builder.CreateShuffleVector(call.getArgOperand(stored), writers),
                                  llvm::FixedVectorType::get(element(), window.length)),
              row, window.start);
        return true;
    }

    void store()
    {
        for (unsigned row = 0; row < rows.count(); row++) {
            if (!is_full()) {
                llvm::Value *lanes = lanes_in(row, call.getArgOperand(stored));
                builder.CreateMaskedStore(lanes, address(row, 0, lanes->getType()), llvm::Align(),
                                          mask_of(row));
                continue;
            }
            if (const std::optional<Window> window = window_of(row);
                window && store_window(row, *window))
                continue;
            for (unsigned lane = row * rows.lanes; lane < (row + 1) * rows.lanes; lane++)
                store(
                    builder.CreateTrunc(
                        builder.CreateExtractElement(call.getArgOperand(stored), lane), element()),
                    row, distance(lane));
        }
    }
};

// `can_mask` says that the target has masked loads and stores.
inline bool resolve_fixed_accesses(llvm::Function &function, bool can_mask)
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
        FixedAccess(*call, patterns, can_mask, scalars).resolve();
    return true;
}

} // namespace simt

#endif
