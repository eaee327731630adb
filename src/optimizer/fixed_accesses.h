// Spells out the accesses whose lanes lie at distances known at compile time, such as a field of an
// array of structs, a column of a tile or a row of 8. Plain loads and stores beat a gather.
#ifndef SIMT_OPTIMIZER_FIXED_ACCESSES_H
#define SIMT_OPTIMIZER_FIXED_ACCESSES_H

#include "scalar_lanes.h"

namespace simt
{

// A call of either marker. The operands are those of simt_load_fixed and simt_store_fixed. It is
// spelt out eight lanes at a time, and each such group is known by its first lane.
class FixedAccess
{
  public:
    FixedAccess(llvm::CallInst &call, const Patterns &patterns, ScalarLanes &scalars)
        : call(call), rows(patterns.rows()), pattern(patterns.of(call.getArgOperand(offsets))),
          scalars(scalars), builder(&call)
    {
    }

    // Does the access if it can, and answers the headers' question whether it has.
    void resolve(bool target_masks_memory)
    {
        const bool is_fixed =
            has_near_lanes() && (is_full() || (target_masks_memory && has_contiguous_words()));
        if (calls(call, fixed_store_marker)) {
            for (unsigned group = 0; is_fixed && group < warp_lanes; group += group_lanes)
                store_group(group);
            call.replaceAllUsesWith(builder.getInt1(is_fixed));
        } else {
            llvm::Value *result = builder.CreateInsertValue(llvm::UndefValue::get(call.getType()),
                                                            builder.getInt1(is_fixed), 0);
            call.replaceAllUsesWith(is_fixed ? builder.CreateInsertValue(result, load_warp(), 1)
                                             : result);
        }
        call.eraseFromParent();
    }

  private:
    enum Operand : unsigned { base, stride, format, active, offsets, stored };

    static constexpr unsigned group_lanes = quarter_warps.lanes;

    // The stretch of memory from a group's lowest element to its highest.
    struct Window {
        int start; // In bytes from the first lane of its row.
        int length;
        std::array<int, group_lanes> places;
    };

    llvm::CallInst &call;
    const Rows rows;
    const MaybePattern pattern;
    ScalarLanes &scalars;
    llvm::IRBuilder<> builder;

    const llvm::ConstantInt *constant(Operand operand) const
    {
        return llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(operand));
    }

    // A row that spans pages is left as a gather, which also keeps the kernel from sweeping.
    bool has_near_lanes() const
    {
        const std::optional<Spread> spread =
            pattern ? pattern->spread(0, warp_lanes, false) : std::nullopt;
        return spread && constant(format) && constant(stride) &&
               constant(stride)->getValue().ult(page_bytes) &&
               (spread->most - spread->least) * constant(stride)->getSExtValue() < page_bytes;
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

    int element_bytes() const
    {
        return std::abs(static_cast<int>(constant(format)->getSExtValue()));
    }

    llvm::Type *element()
    {
        return builder.getIntNTy(8 * element_bytes());
    }

    llvm::Type *elements(unsigned count)
    {
        return llvm::FixedVectorType::get(element(), count);
    }

    // How many bytes a lane lies beyond the first of its row.
    int distance(unsigned lane) const
    {
        return static_cast<int32_t>(pattern->step(lane)) *
               static_cast<int>(constant(stride)->getSExtValue());
    }

    // Null unless the lanes lie close enough for whole registers and a shuffle to be cheaper.
    std::optional<Window> window_of(unsigned group) const
    {
        constexpr int max_bytes = 64;
        Window window{distance(group), 0, {}};
        for (unsigned at = 0; at < group_lanes; at++)
            window.start = std::min(window.start, distance(group + at));
        for (unsigned at = 0; at < group_lanes; at++) {
            const int bytes = distance(group + at) - window.start;
            if (bytes % element_bytes() != 0 || bytes >= max_bytes)
                return {};
            window.places[at] = bytes / element_bytes();
            window.length = std::max(window.length, window.places[at] + 1);
        }
        // Or it would pass for a warp vector, and be cut up.
        return window.length < static_cast<int>(warp_lanes) ? std::optional(window) : std::nullopt;
    }

    // So many bytes beyond the first lane of a group's row.
    llvm::Value *address(unsigned group, int bytes, llvm::Type *type)
    {
        llvm::Value *first = builder.CreateSExt(
            scalars.row_of(call.getArgOperand(offsets), group / rows.lanes, builder),
            builder.getInt64Ty());
        llvm::Value *row = builder.CreateGEP(builder.getInt8Ty(), call.getArgOperand(base),
                                             builder.CreateMul(first, call.getArgOperand(stride)));
        return builder.CreatePointerCast(
            builder.CreateConstGEP1_64(builder.getInt8Ty(), row, bytes),
            llvm::PointerType::getUnqual(type));
    }

    llvm::Value *lanes_in(unsigned group, llvm::Value *vector)
    {
        return builder.CreateShuffleVector(vector,
                                           llvm::createSequentialMask(group, group_lanes, 0));
    }

    llvm::Value *mask_of(unsigned group)
    {
        return lanes_in(
            group, builder.CreateBitCast(call.getArgOperand(active), warp_of(builder.getInt1Ty())));
    }

    llvm::Value *load(unsigned group, int bytes, llvm::Type *type)
    {
        return builder.CreateAlignedLoad(type, address(group, bytes, type), llvm::Align());
    }

    // Two loads that overlap cover a window of any length, and read nothing outside it.
    llvm::Value *load_window(unsigned group, Window window)
    {
        const int length = 1 << llvm::Log2_32(window.length);
        const int rest = window.length - length;
        for (int &place : window.places)
            place += place < length ? 0 : length - rest;
        llvm::Value *front = load(group, window.start, elements(length));
        llvm::Value *back = load(group, window.start + rest * element_bytes(), elements(length));
        return builder.CreateShuffleVector(front, back, window.places);
    }

    llvm::Value *load_group(unsigned group)
    {
        llvm::Type *type = elements(group_lanes);
        if (!is_full())
            return builder.CreateMaskedLoad(type, address(group, distance(group), type),
                                            llvm::Align(), mask_of(group),
                                            llvm::Constant::getNullValue(type));
        if (const std::optional<Window> window = window_of(group))
            return load_window(group, *window);
        llvm::Value *lanes = llvm::UndefValue::get(type);
        for (unsigned at = 0; at < group_lanes; at++)
            lanes = builder.CreateInsertElement(lanes, load(group, distance(group + at), element()),
                                                at);
        return lanes;
    }

    llvm::Value *load_warp()
    {
        llvm::SmallVector<llvm::Value *> groups;
        for (unsigned group = 0; group < warp_lanes; group += group_lanes)
            groups.push_back(load_group(group));
        return builder.CreateIntCast(llvm::concatenateVectors(builder, groups),
                                     warp_of(builder.getInt32Ty()), constant(format)->isNegative());
    }

    void store(llvm::Value *value, unsigned group, int bytes)
    {
        builder.CreateAlignedStore(value, address(group, bytes, value->getType()), llvm::Align());
    }

    // Fails if the lanes leave a gap, which may belong to another thread.
    bool store_window(llvm::Value *lanes, unsigned group, const Window &window)
    {
        llvm::SmallVector<int> writers(window.length, -1);
        for (unsigned at = 0; at < group_lanes; at++)
            writers[window.places[at]] = static_cast<int>(at);
        if (llvm::is_contained(writers, -1))
            return false;
        store(builder.CreateShuffleVector(lanes, writers), group, window.start);
        return true;
    }

    void store_group(unsigned group)
    {
        llvm::Value *lanes =
            builder.CreateTrunc(lanes_in(group, call.getArgOperand(stored)), elements(group_lanes));
        const std::optional<Window> window = window_of(group);
        if (!is_full())
            builder.CreateMaskedStore(lanes, address(group, distance(group), lanes->getType()),
                                      llvm::Align(), mask_of(group));
        else if (!window || !store_window(lanes, group, *window))
            for (unsigned at = 0; at < group_lanes; at++)
                store(builder.CreateExtractElement(lanes, at), group, distance(group + at));
    }
};

inline bool resolve_fixed_accesses(llvm::Function &function, bool target_masks_memory)
{
    llvm::SmallVector<llvm::Instruction *> markers = calls_in(function, fixed_load_marker);
    llvm::append_range(markers, calls_in(function, fixed_store_marker));
    if (markers.empty())
        return false;
    const Patterns patterns(function);
    ScalarLanes scalars(patterns);
    for (llvm::Instruction *marker : markers)
        FixedAccess(*llvm::cast<llvm::CallInst>(marker), patterns, scalars)
            .resolve(target_masks_memory);
    return true;
}

} // namespace simt

#endif
