/* Warp shuffles. Each takes (mask, value, lane[, width]) and gives `value` as another lane holds
 * it. `width`, a scalar power of two up to 32, cuts the warp into segments. What comes from a lane
 * that is off is undefined. */
#ifndef SIMT_KERNEL_SHUFFLE_H
#define SIMT_KERNEL_SHUFFLE_H

#include <simt/kernel/bits.h>
#include <simt/kernel/vote.h>

/* From that lane of the caller's segment, modulo the width. */
#define __shfl_sync(mask, value, ...) \
    SIMT_SHUFFLE_(simt_source_at, false, mask, value, __VA_ARGS__, SIMT_WARP_SIZE, )
/* From that many lanes below or above; the caller's own if that is outside its segment. */
#define __shfl_up_sync(mask, value, ...) \
    SIMT_SHUFFLE_(simt_source_up, false, mask, value, __VA_ARGS__, SIMT_WARP_SIZE, )
#define __shfl_down_sync(mask, value, ...) \
    SIMT_SHUFFLE_(simt_source_down, false, mask, value, __VA_ARGS__, SIMT_WARP_SIZE, )
/* From the caller's number xor that; its own if that is in a later segment. */
#define __shfl_xor_sync(mask, value, ...) \
    SIMT_SHUFFLE_(simt_source_xor, true, mask, value, __VA_ARGS__, SIMT_WARP_SIZE, )

/* The rest of this file is not for use by programs. */

SIMT_INLINE_ vint simt_source_at(vint lane, int width)
{
    return (SIMT_LANE_NUMBERS_ & -width) | (lane & (width - 1));
}

/* `source`, or the lane's own number where `room` is negative. */
SIMT_INLINE_ vint simt_source_within(vint source, vint room)
{
    return source ^ ((source ^ SIMT_LANE_NUMBERS_) & room >> 31);
}

SIMT_INLINE_ vint simt_source_up(vint delta, int width)
{
    vint source = SIMT_LANE_NUMBERS_ - delta;
    return simt_source_within(source, source - (SIMT_LANE_NUMBERS_ & -width));
}

SIMT_INLINE_ vint simt_source_down(vint delta, int width)
{
    vint source = SIMT_LANE_NUMBERS_ + delta;
    return simt_source_within(source, (SIMT_LANE_NUMBERS_ | (width - 1)) - source);
}

SIMT_INLINE_ vint simt_source_xor(vint flipped, int width)
{
    vint source = SIMT_LANE_NUMBERS_ ^ flipped;
    return simt_source_within(source, (SIMT_LANE_NUMBERS_ | (width - 1)) - source);
}

/* Each lane's `source` is from 0 to 31. In a butterfly, it is the lane's number xor a constant. */
SIMT_INLINE_ vint simt_permute_narrow(vint value, vint source, bool is_butterfly)
{
#ifdef __clang__
    /* Given constant lanes, Clang finds the cheapest instructions for them. A call would never
     * count as constant, hence the variable. */
    uint32_t all_sources = simt_nonzero_bits(source);
    if (__builtin_constant_p(all_sources))
        return __builtin_shufflevector(value, source);
#endif
    simt_regs from = {value}, lanes = {source}, to;
    if (is_butterfly) {
        /* Each register then draws on a single other. */
        simt_ireg within = lanes.reg[0] & (SIMT_REG_LANES - 1);
        int across = source[0] / SIMT_REG_LANES;
        SIMT_4_TIMES_(
            bit, 0, if (1 << bit < SIMT_REGS && across >> bit & 1) {
                to = from;
                SIMT_FOR_REGS_(k, from.reg[k] = to.reg[(k ^ 1 << bit) % SIMT_REGS]);
            })
        SIMT_FOR_REGS_(k, to.reg[k] = simt_reg_permute_within(from.reg[k], within));
    } else {
        SIMT_FOR_REGS_(k, to.reg[k] = simt_reg_permute(from.reg, lanes.reg[k]));
    }
    return to.lanes;
}

SIMT_INLINE_ vulong simt_permute_wide(vulong value, vint source, bool is_butterfly)
{
    return simt_join_words(
        (vuint)simt_permute_narrow((vint)simt_high_word(value), source, is_butterfly),
        (vuint)simt_permute_narrow((vint)simt_low_word(value), source, is_butterfly));
}

#define SIMT_DEFINE_SHUFFLE_(suffix, bits, size)                                                \
    SIMT_INLINE_ v##suffix simt_shuffle_##suffix(                                               \
        const simt_warp *warp, const simt_mask *active, const simt_site *site, vuint masks,     \
        v##suffix value, vint source, int width, bool is_butterfly)                             \
    {                                                                                           \
        v##suffix result = (v##suffix)simt_permute_##size((bits)value, source, is_butterfly);   \
        if (SIMT_TRACED_)                                                                       \
            simt_trace_groups(warp, active, site, masks,                                        \
                              &(simt_trace_event){SIMT_TRACE_SHUFFLE,                           \
                                                  .collective = {0, width, (int32_t *)&source,  \
                                                                 SIMT_TRACE_VALUES_(value),     \
                                                                 SIMT_TRACE_VALUES_(result)}}); \
        return result;                                                                          \
    }
SIMT_DEFINE_SHUFFLE_(int, vint, narrow)
SIMT_DEFINE_SHUFFLE_(uint, vint, narrow)
SIMT_DEFINE_SHUFFLE_(float, vint, narrow)
SIMT_DEFINE_SHUFFLE_(long, vulong, wide)
SIMT_DEFINE_SHUFFLE_(ulong, vulong, wide)
SIMT_DEFINE_SHUFFLE_(double, vulong, wide)

#define SIMT_SHUFFLE_(source_of, is_xor, mask, value, lane, width, ...)                            \
    __extension__({                                                                                \
        SIMT_LET_(simt_value, SIMT_LANES_(value));                                                 \
        int simt_width = (width);                                                                  \
        SIMT_LET_(simt_lane, lane);                                                                \
        vint simt_from = source_of(to_int(simt_lane) & 31, simt_width) & 31;                       \
        bool simt_butterfly =                                                                      \
            (is_xor) && !SIMT_IS_LANES_(simt_lane) && simt_width == SIMT_WARP_SIZE;                \
        _Generic(simt_value, SIMT_BY_LANES_(simt_shuffle))(                                        \
            SIMT_HERE_(#value), to_uint(mask), simt_value, simt_from, simt_width, simt_butterfly); \
    })

#endif
