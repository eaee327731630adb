/* Warp votes, matches and reductions. The lanes that take part are the active ones in `mask`.
 * With a scalar mask, what is the same for all of them is returned as a scalar. The mask may also
 * be lanes, each naming its own group, and then the result is lanes. */
#ifndef SIMT_KERNEL_VOTE_H
#define SIMT_KERNEL_VOTE_H

#include <simt/kernel/arithmetic.h>
#include <simt/kernel/trace.h>

/* The active lanes, as an unsigned. */
#define __activemask() (+SIMT_ACTIVE_->bits)

/* __syncwarp([mask]) orders memory among the lanes. They run in lockstep here, but not on a GPU. */
#define __syncwarp(...) \
    simt_syncwarp(SIMT_HERE_(NULL), to_uint(SIMT_FIRST_(__VA_OPT__(__VA_ARGS__, ) SIMT_ALL_LANES_)))

/* A bit for each lane whose predicate is nonzero; 1 if any is; 1 if all are. */
#define __ballot_sync(mask, predicate) SIMT_PER_GROUP_(mask, SIMT_TRUTH_(predicate), simt_ballot)
#define __any_sync(mask, predicate) SIMT_PER_GROUP_(mask, SIMT_TRUTH_(predicate), simt_any)
#define __all_sync(mask, predicate) SIMT_PER_GROUP_(mask, SIMT_TRUTH_(predicate), simt_all)

/* Of int or unsigned values. The sum wraps. */
#define __reduce_add_sync(mask, value) SIMT_PER_GROUP_(mask, SIMT_LANES_(value), SIMT_REDUCER_(add))
#define __reduce_min_sync(mask, value) SIMT_PER_GROUP_(mask, SIMT_LANES_(value), SIMT_REDUCER_(min))
#define __reduce_max_sync(mask, value) SIMT_PER_GROUP_(mask, SIMT_LANES_(value), SIMT_REDUCER_(max))
#define __reduce_and_sync(mask, value) SIMT_PER_GROUP_(mask, to_uint(value), simt_reduce_and_uint)
#define __reduce_or_sync(mask, value) SIMT_PER_GROUP_(mask, to_uint(value), simt_reduce_or_uint)
#define __reduce_xor_sync(mask, value) SIMT_PER_GROUP_(mask, to_uint(value), simt_reduce_xor_uint)

/* A vuint: for each lane, those whose value has the same bits. */
#define __match_any_sync(mask, value) \
    simt_match_any(SIMT_HERE_(NULL), to_uint(mask), SIMT_BITS_(value))

/* Gives `mask`, a scalar, and sets the int *agreed to 1 if all values have the same bits; else 0
 * and 0. */
#define __match_all_sync(mask, value, agreed) \
    simt_match_all(SIMT_HERE_(NULL), mask, SIMT_BITS_(value), agreed)

/* The rest of this file is not for use by programs. */

/* Emits an event for each distinct mask, with the lanes that passed it. */
SIMT_INLINE_ void simt_trace_groups(const simt_warp *warp, const simt_mask *active,
                                    const simt_site *site, vuint masks, simt_trace_event *event)
{
    for (uint32_t left = active->bits, callers; left; left &= ~callers) {
        event->collective.mask = masks[__builtin_ctz(left)];
        callers = left & ~simt_nonzero_bits((vint)(masks ^ event->collective.mask));
        simt_emit(warp, callers, site, event);
    }
}

SIMT_INLINE_ void simt_trace_vote(const simt_warp *warp, const simt_mask *active,
                                  const simt_site *site, vuint masks)
{
    if (SIMT_TRACED_)
        simt_trace_groups(warp, active, site, masks, &(simt_trace_event){.kind = SIMT_TRACE_VOTE});
}

SIMT_INLINE_ void simt_syncwarp(const simt_warp *warp, const simt_mask *active,
                                const simt_site *site, vuint masks)
{
    if (SIMT_TRACED_)
        simt_trace_groups(warp, active, site, masks,
                          &(simt_trace_event){.kind = SIMT_TRACE_SYNCWARP});
}

SIMT_INLINE_ unsigned simt_ballot(uint32_t group, vint predicate)
{
    return simt_nonzero_bits(predicate) & group;
}

SIMT_INLINE_ int simt_any(uint32_t group, vint predicate)
{
    return simt_ballot(group, predicate) != 0;
}

SIMT_INLINE_ int simt_all(uint32_t group, vint predicate)
{
    return simt_ballot(group, predicate) == group;
}

/* The compiler turns the loop into a tree of vector operations. */
#define SIMT_DEFINE_REDUCTION_(name, suffix, element, identity, combined)               \
    SIMT_INLINE_ element simt_reduce_##name##_##suffix(uint32_t group, v##suffix value) \
    {                                                                                   \
        simt_mask mask = simt_mask_of_bits(group);                                      \
        value = simt_blend_##suffix(&mask, value, simt_splat_##suffix(identity));       \
        element lanes[SIMT_WARP_SIZE], a = (identity);                                  \
        __builtin_memcpy(lanes, &value, sizeof lanes);                                  \
        for (int lane = 0; lane < SIMT_WARP_SIZE; lane++) {                             \
            element b = lanes[lane];                                                    \
            a = (combined);                                                             \
        }                                                                               \
        return a;                                                                       \
    }
SIMT_DEFINE_REDUCTION_(add, int, int, 0, (int)((unsigned)a + (unsigned)b))
SIMT_DEFINE_REDUCTION_(min, int, int, INT32_MAX, b < a ? b : a)
SIMT_DEFINE_REDUCTION_(max, int, int, INT32_MIN, b > a ? b : a)
SIMT_DEFINE_REDUCTION_(add, uint, unsigned, 0, a + b)
SIMT_DEFINE_REDUCTION_(min, uint, unsigned, UINT32_MAX, b < a ? b : a)
SIMT_DEFINE_REDUCTION_(max, uint, unsigned, 0, b > a ? b : a)
SIMT_DEFINE_REDUCTION_(and, uint, unsigned, UINT32_MAX, (a & b))
SIMT_DEFINE_REDUCTION_(or, uint, unsigned, 0, a | b)
SIMT_DEFINE_REDUCTION_(xor, uint, unsigned, 0, a ^ b)

/* A value's bits in two words; the high one is 0 for a 32-bit type. */
typedef struct simt_words {
    vuint low, high;
} simt_words;

SIMT_INLINE_ simt_words simt_words_of(const void *lanes, size_t bytes)
{
    simt_words words = {0};
    if (bytes == sizeof(vuint)) {
        __builtin_memcpy(&words.low, lanes, sizeof(vuint));
    } else {
        vulong wide;
        __builtin_memcpy(&wide, lanes, sizeof wide);
        words = (simt_words){simt_uint_from_ulong(wide), simt_uint_from_ulong(wide >> 32)};
    }
    return words;
}

/* The lanes among `candidates` that hold the same as the first of them. */
SIMT_INLINE_ uint32_t simt_peers_of_first(uint32_t candidates, simt_words words)
{
    int first = __builtin_ctz(candidates);
    vuint difference = (words.low ^ words.low[first]) | (words.high ^ words.high[first]);
    return candidates & ~simt_nonzero_bits((vint)difference);
}

SIMT_INLINE_ vuint simt_match_any(const simt_warp *warp, const simt_mask *active,
                                  const simt_site *site, vuint masks, simt_words words)
{
    simt_trace_vote(warp, active, site, masks);
    vuint result = {0};
    for (uint32_t left = active->bits; left;) {
        simt_mask peers = simt_mask_of_bits(simt_peers_of_first(left, words));
        result = simt_blend_uint(&peers, simt_splat_uint(peers.bits), result);
        left &= ~peers.bits;
    }
    return result & masks;
}

SIMT_INLINE_ unsigned simt_match_all(const simt_warp *warp, const simt_mask *active,
                                     const simt_site *site, unsigned mask, simt_words words,
                                     int *agreed)
{
    simt_trace_vote(warp, active, site, simt_splat_uint(mask));
    uint32_t group = active->bits & mask;
    *agreed = !group || simt_peers_of_first(group, words) == group;
    return *agreed ? mask : 0;
}

#define SIMT_BITS_(value)                              \
    __extension__({                                    \
        SIMT_LET_(simt_value, SIMT_LANES_(value));     \
        simt_words_of(&simt_value, sizeof simt_value); \
    })

#define SIMT_REDUCER_(name) \
    _Generic(simt_value, vint : simt_reduce_##name##_int, vuint : simt_reduce_##name##_uint)

/* function(group, value) for the one group of a scalar mask, or else for each group in turn. */
#define SIMT_PER_GROUP_(mask, value, function)                                               \
    __extension__({                                                                          \
        SIMT_LET_(simt_groups, mask);                                                        \
        SIMT_LET_(simt_value, value);                                                        \
        vuint simt_masks = to_uint(simt_groups);                                             \
        uint32_t simt_rest = SIMT_ACTIVE_->bits;                                             \
        simt_trace_vote(SIMT_HERE_(NULL), simt_masks);                                       \
        SIMT_LET_(simt_result, splat(function(simt_rest &simt_masks[0], simt_value)));       \
        while (SIMT_IS_LANES_(simt_groups) && simt_rest) {                                   \
            uint32_t simt_group = SIMT_ACTIVE_->bits & simt_masks[__builtin_ctz(simt_rest)]; \
            simt_mask simt_callers = simt_mask_of_bits(                                      \
                simt_peers_of_first(simt_rest, (simt_words){.low = simt_masks}));            \
            simt_result = _Generic(simt_result, SIMT_BY_LANES_(simt_blend))(                 \
                &simt_callers, splat(function(simt_group, simt_value)), simt_result);        \
            simt_rest &= ~simt_callers.bits;                                                 \
        }                                                                                    \
        SIMT_LANES_IF_(SIMT_IS_LANES_(simt_groups), simt_result);                            \
    })

#endif
