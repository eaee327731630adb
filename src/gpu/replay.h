/* A model of block scheduling. Each core has room for some blocks, a block takes its cost whatever
 * runs beside it, and placing one is free. */
#ifndef SIMT_GPU_REPLAY_H
#define SIMT_GPU_REPLAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SIMT_REPLAY_MAX_CORES = 4096,
    SIMT_REPLAY_MAX_BLOCKS_PER_CORE = 1024,
    /* A larger grid is placed in this many bundles of neighbouring blocks. */
    SIMT_REPLAY_MAX_PLACEMENTS = 1 << 20,
};

typedef enum simt_replay_policy {
    SIMT_REPLAY_FIRST_COME,
    SIMT_REPLAY_STATIC, /* Each core gets an equal run of neighbouring blocks. */
    SIMT_REPLAY_LONGEST_FIRST,
    SIMT_REPLAY_POLICY_COUNT,
} simt_replay_policy;

/* costs[i] is the sum for `blocks_per_cost` neighbouring blocks, or for the rest of the grid. */
typedef struct simt_workload {
    uint64_t blocks; /* At least 1. */
    uint64_t blocks_per_cost;
    const uint64_t *costs;
} simt_workload;

typedef struct simt_machine {
    int cores;
    int blocks_per_core;
} simt_machine;

typedef struct simt_placement {
    uint64_t block;
    int core, slot;
    double start, end;
} simt_placement;

typedef void simt_placement_visitor(void *context, const simt_placement *placement);

size_t simt_workload_cost_count(const simt_workload *work);

/* Returns when the last block finishes, or NAN if memory runs out. `visit`, unless NULL, sees each
 * slot's placements in order of time. */
double simt_replay(const simt_workload *work, simt_machine machine, simt_replay_policy policy,
                   simt_placement_visitor *visit, void *context);

/* No schedule beats the longest block, or an even share of the total. */
double simt_replay_lower_bound(const simt_workload *work, simt_machine machine);

#endif
