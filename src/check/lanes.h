/* Sets of lanes, and the values that events carry for them. */
#ifndef SIMT_CHECK_LANES_H
#define SIMT_CHECK_LANES_H

#include <simt/trace.h>

#include <string.h>

#define EACH_LANE(lane, lanes)                                               \
    for (uint32_t lane##_rest = (lanes), lane = 0;                           \
         lane##_rest && (lane = (uint32_t)__builtin_ctz(lane##_rest), true); \
         lane##_rest &= lane##_rest - 1)

static inline uint32_t lane_bit(uint32_t lane)
{
    return UINT32_C(1) << lane;
}

/* Of a set that is not empty. */
static inline uint32_t first_lane(uint32_t lanes)
{
    return (uint32_t)__builtin_ctz(lanes);
}

static inline uint32_t last_lane(uint32_t lanes)
{
    return 31 - (uint32_t)__builtin_clz(lanes);
}

static inline bool has_several_lanes(uint32_t lanes)
{
    return lanes & (lanes - 1);
}

/* Every target is little-endian, so a narrow element's bytes are the first of its lane's. */
static inline void *lane_bytes(const simt_trace_values *values, uint32_t lane)
{
    return (char *)values->lanes + lane * (size_t)values->bytes;
}

static inline uint64_t lane_bits(const simt_trace_values *values, uint32_t lane)
{
    if (values->bytes == 8) {
        uint64_t wide;
        memcpy(&wide, lane_bytes(values, lane), sizeof wide);
        return wide;
    }
    uint32_t narrow;
    memcpy(&narrow, lane_bytes(values, lane), sizeof narrow);
    return narrow;
}

/* Addresses are numbers here, since those of a faulty kernel need not point at anything. */
static inline uintptr_t lane_address(const simt_trace_memory *memory, uint32_t lane)
{
    return (uintptr_t)memory->base + (uintptr_t)memory->index[lane] * memory->stride;
}

static inline void *pointer_to(uintptr_t address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
