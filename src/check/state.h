/* What the checker keeps for a launch, and for the block that each worker is running. Nothing is
 * kept for a thread once its block has ended. */
#ifndef SIMT_CHECK_STATE_H
#define SIMT_CHECK_STATE_H

#include "check/buffers.h"
#include "check/clock.h"
#include "check/lanes.h"
#include "check/log.h"

#include <pthread.h>
#include <stdatomic.h>

enum { SIMT_MAX_WARPS = SIMT_MAX_BLOCK_THREADS / SIMT_WARP_SIZE };

typedef enum simt_scope { SIMT_SCOPE_BLOCK, SIMT_SCOPE_DEVICE, SIMT_SCOPES } simt_scope;

typedef struct simt_checked_launch {
    const simt_kernel *kernel;
    uint64_t era;
    size_t dynamic_shared_bytes;
    atomic_bool has_run, is_failure_explained;
    atomic_bool has_fenced; /* Until it is set, no block can be ordered before another. */

    pthread_mutex_t lock;   /* Guards the next two. */
    simt_clock_table flags; /* What has been published through each address. */
    simt_clock *published;  /* The join of those. */

    _Atomic uint64_t running[]; /* For each worker, its block plus 1, or 0. */
} simt_checked_launch;

/* An atomic or volatile load whose effect on the order is not yet known. */
typedef struct simt_pending_read {
    uint32_t lanes;
    simt_trace_memory memory;
    int64_t index[SIMT_WARP_SIZE];
} simt_pending_read;

typedef struct simt_poll_watch {
    const simt_site *site; /* The latest volatile load since a barrier. */
    uintptr_t address;
    enum { SIMT_POLL_IDLE, SIMT_POLL_LOADED, SIMT_POLL_KEPT } stage;
    uint32_t lane;
    int bytes;
    uint64_t value;
} simt_poll_watch;

typedef struct simt_lock_watch {
    const simt_site *site; /* Of an exchange, if it was the latest write. */
    uint32_t lanes;
    uintptr_t addresses[SIMT_WARP_SIZE];
    uint64_t operands[SIMT_WARP_SIZE];
    uint64_t attempts, since;
} simt_lock_watch;

typedef struct simt_checked_warp {
    uint32_t lanes, exited;
    const simt_site *exit_site;
    const void *stack_top;

    bool is_parked;                /* At a barrier, or ended. */
    const simt_site *barrier_site; /* Of the barrier that it has reached, or NULL. */
    uint64_t barriers_passed;

    /* Times of the block's clock, or 0. */
    uint32_t synced_time;    /* The latest __syncwarp of all its lanes. */
    uint32_t part_time;      /* The latest of some of them. */
    uint32_t published_time; /* The latest fence or release. */
    simt_clock *known;
    simt_clock *fenced[SIMT_SCOPES]; /* What a flag that it sets would publish. */
    uintptr_t latest_atomic;
    bool has_undefined_values;

    simt_pending_read pending;
    simt_poll_watch poll;
    simt_lock_watch spin;
    /* Lane a is ordered after lane b up to lane_times[a][b]. Valid if part_time is not 0. */
    uint32_t lane_times[SIMT_WARP_SIZE][SIMT_WARP_SIZE];
    struct simt_taint *taint;
} simt_checked_warp;

typedef struct simt_checked_block {
    simt_checked_launch *launch;
    const simt_block *block;
    uint64_t number;
    int worker;

    /* An access takes the time `now`. Whatever orders accesses notes `now` and then advances it. */
    uint32_t now, barrier_time;
    uint64_t barriers_passed;
    uint64_t shared_era;
    bool has_clocks;
    simt_clock_table flags; /* What has been published to this block alone. */

    simt_region *arrays;
    size_t array_count, array_capacity;
    simt_region_cache regions;

    simt_actor latest_wild_access; /* The last one to memory of unknown bounds. */
    simt_checked_warp warps[SIMT_MAX_WARPS];
} simt_checked_block;

static inline bool simt_is_shared(const simt_checked_block *block, uintptr_t address)
{
    return address - (uintptr_t)block->block->arena < SIMT_ARENA_BYTES;
}

static inline simt_sighting simt_sight(const simt_checked_block *block, simt_fault fault,
                                       const simt_trace_event *event, const char *action,
                                       uint32_t lanes)
{
    return (simt_sighting){.fault = fault,
                           .kernel = block->launch->kernel,
                           .grid = block->block->grid,
                           .block_dim = block->block->dim,
                           .actors = {{event->site, action, block->number, event->warp, lanes}}};
}

#endif
