/* Shadow memory: for each 128-byte line of the address space that kernels touch, the accesses that
 * a later one might race with, and which bytes have been written. */
#ifndef SIMT_CHECK_SHADOW_H
#define SIMT_CHECK_SHADOW_H

#include "check/lanes.h"

#include <stdatomic.h>

enum { SIMT_LINE_BYTES = 128 };

/* A bit for each byte of a line. */
typedef unsigned __int128 simt_byte_set __attribute__((aligned(8)));

typedef enum simt_access_kind {
    SIMT_ACCESS_READ,
    SIMT_ACCESS_VOLATILE_READ,
    SIMT_ACCESS_ATOMIC,
    SIMT_ACCESS_FLAG_WRITE, /* A volatile store to one address, after a fence. */
    SIMT_ACCESS_VOLATILE_WRITE,
    SIMT_ACCESS_WRITE,
} simt_access_kind;

/* What evenly spaced lanes of one warp did to one line. Lane l accessed `size` bytes at offset
 * origin + l * stride. The usual access of a whole warp is thus one footprint, not 32. */
typedef struct simt_footprint {
    simt_byte_set bytes; /* Those that no later access has superseded. */
    const simt_site *site;
    uint64_t block;
    uint32_t time;
    uint32_t lanes;
    int16_t origin;
    uint16_t worker;
    uint8_t stride, size, warp, kind;
} simt_footprint;

typedef struct simt_line {
    /* The footprints hold for this launch, or in shared memory for this stretch between two
     * barriers. Anything older is ordered, and is dropped. */
    uint64_t era;
    simt_footprint *footprints; /* Most lines need only `own_footprint`. */
    uint32_t count, capacity;
    simt_byte_set touched; /* The union of the footprints. */
    simt_byte_set settled; /* Where an access of `settled_kind` can teach nothing new. */
    simt_byte_set written; /* Outlives the era. */
    uint8_t settled_kind;
    atomic_bool is_locked; /* Guards the rest, except in shared memory, which has one worker. */
    simt_footprint own_footprint;
} simt_line;

simt_line *simt_shadow_line(uintptr_t address);

/* Makes room for one more footprint. */
void simt_line_grow(simt_line *line);

/* For memory that no kernel is using. The first marks it unwritten, the second frees its shadow. */
void simt_shadow_mark_unwritten(uintptr_t start, uintptr_t end);
void simt_shadow_discard(uintptr_t start, uintptr_t end);

void simt_line_wait(simt_line *line);

static inline void simt_line_lock(simt_line *line)
{
    while (atomic_exchange_explicit(&line->is_locked, true, memory_order_acquire))
        simt_line_wait(line);
}

static inline void simt_line_unlock(simt_line *line)
{
    atomic_store_explicit(&line->is_locked, false, memory_order_release);
}

/* Entry n has the bytes from n on. Looking them up is quicker than shifting 128 bits. */
extern const simt_byte_set simt_bytes_from[SIMT_LINE_BYTES + 1]
    __attribute__((visibility("hidden")));

static inline simt_byte_set simt_byte_range(unsigned first, unsigned count)
{
    return simt_bytes_from[first] ^ simt_bytes_from[first + count];
}

static inline unsigned simt_first_byte(simt_byte_set bytes)
{
    uint64_t low = (uint64_t)bytes;
    return (unsigned)(low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(bytes >> 64)));
}

static inline unsigned simt_footprint_offset(const simt_footprint *footprint, uint32_t lane)
{
    return (unsigned)(footprint->origin + (int)lane * footprint->stride);
}

static inline simt_byte_set simt_footprint_bytes(const simt_footprint *footprint, uint32_t lane)
{
    return simt_byte_range(simt_footprint_offset(footprint, lane), footprint->size);
}

/* The lanes that accessed one of the footprint's bytes. */
static inline uint32_t simt_footprint_lanes_at(const simt_footprint *footprint, unsigned byte)
{
    if (!footprint->stride)
        return footprint->lanes;
    return lane_bit((uint32_t)((int)byte - footprint->origin) / footprint->stride);
}

static inline uint32_t simt_footprint_lanes(const simt_footprint *footprint, simt_byte_set bytes)
{
    uint32_t lanes = 0;
    EACH_LANE (lane, footprint->lanes)
        if (simt_footprint_bytes(footprint, lane) & bytes)
            lanes |= lane_bit(lane);
    return lanes;
}

#endif
