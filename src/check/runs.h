/* Finding the regularity in a warp's addresses, so that it is checked a line at a time. */
#ifndef SIMT_CHECK_RUNS_H
#define SIMT_CHECK_RUNS_H

#include "check/shadow.h"

/* Lanes whose addresses are evenly spaced: lane l accesses origin + l * stride. It fits in two
 * registers. */
typedef struct run {
    uintptr_t origin;
    uint32_t lanes;
    uint32_t stride;
} run;

enum { HALF_WARP = SIMT_WARP_SIZE / 2, HALF_WARP_LANES = (1 << HALF_WARP) - 1 };

static inline uint32_t lanes_up_to(uint32_t lane)
{
    return UINT32_MAX >> (31 - lane);
}

static inline uintptr_t run_address(run r, uint32_t lane)
{
    return r.origin + lane * r.stride;
}

static inline bool is_half_evenly_spaced(const int64_t *index, uint64_t start, uint64_t step)
{
    typedef uint64_t pair __attribute__((vector_size(16)));
    pair expected = {start, start + step}, difference = {0};
    for (int lane = 0; lane < HALF_WARP; lane += 2, expected += 2 * step) {
        pair actual;
        memcpy(&actual, &index[lane], sizeof actual);
        difference |= actual ^ expected;
    }
    return !(difference[0] | difference[1]);
}

/* The first of `lanes`, and as many of the next as continue from it by `step`. */
static inline uint32_t lanes_in_step(const int64_t *index, uint32_t lanes, uint64_t step)
{
    uint32_t first = first_lane(lanes), taken = lane_bit(first);
    uint64_t start = (uint64_t)index[first] - first * step;
    for (uint32_t half = first; half % HALF_WARP == 0 && half < SIMT_WARP_SIZE; half += HALF_WARP) {
        /* Scattered lanes seldom pass the first test, which spares them the second. */
        uint32_t last = half + HALF_WARP - 1;
        if ((uint64_t)index[last] != start + last * step ||
            !is_half_evenly_spaced(&index[half], start + half * step, step))
            break;
        taken |= lanes & (uint32_t)HALF_WARP_LANES << half;
    }
    EACH_LANE (lane, lanes & ~taken) {
        if ((uint64_t)index[lane] != start + lane * step)
            break;
        taken |= lane_bit(lane);
    }
    return taken;
}

/* The longest run that starts at the first of `lanes`. */
static inline run next_run(const simt_trace_memory *memory, uint32_t lanes)
{
    uint32_t first = first_lane(lanes), rest = lanes & (lanes - 1);
    uintptr_t address = lane_address(memory, first);
    if (rest) {
        uint32_t gap = first_lane(rest) - first;
        uint64_t step = (uint64_t)memory->index[first + gap] - (uint64_t)memory->index[first];
        step = __builtin_expect(gap == 1, true) ? step : step / gap;
        uint64_t stride = step * memory->stride;
        uint32_t taken = stride < SIMT_LINE_BYTES ? lanes_in_step(memory->index, lanes, step) : 0;
        if (has_several_lanes(taken))
            return (run){address - first * stride, taken, (uint32_t)stride};
    }
    /* A lone lane is given the commonest stride, which is the quickest to compare. */
    uint32_t stride = (uint32_t)memory->bytes;
    return (run){address - first * stride, lane_bit(first), stride};
}

#endif
