/* Bounds and alignment. An access is judged by the buffer that its pointer points into, whatever
 * lies at the address that its index leads to. */
#ifndef SIMT_CHECK_BOUNDS_H
#define SIMT_CHECK_BOUNDS_H

#include "check/access.h"

void simt_bounds_declare_shared(simt_checked_block *block, const simt_trace_event *event);

/* NULL if the block has declared none. */
const simt_region *simt_bounds_nearest_array(const simt_checked_block *block, uintptr_t pointer);

/* The lanes that may not access memory. The second also reports them. */
__attribute__((cold)) uint32_t simt_bounds_bad_lanes(const simt_access *access);
__attribute__((cold)) uint32_t simt_bounds_refuse(const simt_access *access);

/* Returns the lanes that may access their element of a per-thread array. */
uint32_t simt_bounds_check_local(const simt_checked_block *block, const simt_trace_event *event);

static inline const simt_region *simt_bounds_of(simt_checked_block *block, uintptr_t pointer)
{
    if (block->array_count && simt_is_shared(block, pointer))
        return simt_bounds_nearest_array(block, pointer);
    return simt_buffers_find(&block->regions, pointer);
}

static inline bool simt_is_inside(const simt_region *region, uintptr_t address, unsigned bytes)
{
    return address >= region->start && address < region->end && bytes <= region->end - address;
}

static inline bool simt_is_aligned(uintptr_t address, unsigned bytes)
{
    return !(address & (bytes - 1));
}

#endif
