/* Finding the regularity in a warp's addresses, so that it is checked a line at a time. */
#ifndef SIMT_CHECK_RUNS_H
#define SIMT_CHECK_RUNS_H

#include "check/shadow.h"

/* Lanes whose addresses are evenly spaced: lane l accesses origin + l * stride. */
typedef struct run {
    uint32_t lanes;
    uintptr_t origin;
    unsigned stride;
} run;

static inline uint32_t lanes_up_to(uint32_t lane)
{
    return UINT32_MAX >> (31 - lane);
}

/* The stride that a footprint can hold, or -1. */
static inline int64_t usable_stride(const simt_trace_memory *memory, uint64_t step)
{
    uint64_t stride = step * memory->stride;
    return stride < SIMT_LINE_BYTES ? (int64_t)stride : -1;
}

static inline bool is_evenly_spaced(const int64_t *index)
{
    uint64_t step = (uint64_t)index[1] - (uint64_t)index[0], difference = 0;
    for (int lane = 0; lane < SIMT_WARP_SIZE - 2; lane++)
        difference |= ((uint64_t)index[lane + 2] - (uint64_t)index[lane + 1]) ^ step;
    return !difference;
}

/* The longest run that starts at the first of `lanes`. */
static inline run next_run(const simt_trace_memory *memory, uint32_t lanes)
{
    const int64_t *index = memory->index;
    uint32_t first = first_lane(lanes), rest = lanes & (lanes - 1), taken = lane_bit(first);
    int64_t stride = -1;
    if (rest) {
        uint32_t gap = first_lane(rest) - first;
        uint64_t step = (uint64_t)index[first + gap] - (uint64_t)index[first];
        step = gap == 1 ? step : step / gap;
        stride = usable_stride(memory, step);
        if (stride >= 0 && first == 0 && gap == 1 && is_evenly_spaced(index))
            taken = lanes;
        else if (stride >= 0)
            EACH_LANE (lane, rest) {
                if ((uint64_t)index[lane] - (uint64_t)index[first] != (lane - first) * step)
                    break;
                taken |= lane_bit(lane);
            }
    }
    /* A lone lane is given the commonest stride, which is the quickest to compare. */
    unsigned bytes = has_several_lanes(taken) ? (unsigned)stride : (unsigned)memory->bytes;
    return (run){taken, lane_address(memory, first) - first * bytes, bytes};
}

static inline uintptr_t run_address(run r, uint32_t lane)
{
    return r.origin + lane * r.stride;
}

#endif
