/* What the profiler keeps of a launch, or of several launches of one kernel folded together. */
#ifndef SIMT_PROFILE_LAUNCH_H
#define SIMT_PROFILE_LAUNCH_H

#include "gpu/replay.h"
#include "profile/lines.h"
#include "profile/path.h"

#include <simt/gpu.h>

/* A larger grid's costs and timeline are kept for groups of blocks. */
enum { SIMT_PROFILE_BLOCK_GROUPS = 4096 };

/* Blocks that one worker ran in a row, from `block` on. Times are the platform's nanoseconds. */
typedef struct simt_span {
    uint64_t block, blocks;
    uint64_t start, end;
    int worker;
} simt_span;

/* The part that is too large to keep for every launch. */
typedef struct simt_launch_detail {
    simt_workload operations, nanoseconds;
    simt_span *spans; /* Each worker's are in order of time. */
    size_t span_count;
    simt_path path;
    uint64_t costs[]; /* The storage of both workloads. */
} simt_launch_detail;

/* When folded, the counts are sums and the rest describes one of the launches. */
typedef struct simt_launch_record {
    const simt_kernel *kernel;
    uint64_t serial;
    uint64_t launches;
    simt_dim grid, block;
    size_t shared_bytes; /* Static plus dynamic. */
    int workers;
    simt_status status; /* The first failure. */
    uint64_t start, end;
    simt_counters counters;
    simt_lines lines;
    simt_launch_detail *detail; /* May be NULL. */
} simt_launch_record;

static inline uint64_t simt_dim_volume(simt_dim dim)
{
    return (uint64_t)dim.x * (uint64_t)dim.y * (uint64_t)dim.z;
}

/* NULL if memory runs out. */
simt_launch_detail *simt_launch_detail_create(uint64_t blocks, int workers);

/* Makes `sum`, which starts as zeros, describe `part`, and borrows its detail. */
void simt_launch_describe_as(simt_launch_record *sum, const simt_launch_record *part);
/* False if memory runs out. */
bool simt_launch_add_counts(simt_launch_record *sum, const simt_launch_record *part);

void simt_launch_release(simt_launch_record *record);

simt_block_needs simt_launch_needs(const simt_launch_record *record, int registers);

#endif
