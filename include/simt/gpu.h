/* How many blocks of a launch a GPU would hold at once. Compiles as C and as C++. */
#ifndef SIMT_GPU_H
#define SIMT_GPU_H

#include <simt/types.h>

SIMT_BEGIN_DECLARATIONS_

/* A GPU's limits. To make one up, copy a real one and change the copy. */
typedef struct simt_gpu {
    const char *name;
    const char *cc; /* The compute capability, such as "8.6", or NULL. */
    int sm_count;
    int max_threads_per_block;
    int max_threads_per_sm;
    int max_blocks_per_sm;
    int registers_per_sm;
    int max_registers_per_thread;
    int register_granularity; /* A warp's registers are rounded up to a multiple of this. */
    int sub_partitions;       /* The register file is in this many parts; a warp lives in one. */
    /* The rest are bytes of shared memory. */
    int shared_per_sm;
    int shared_per_block;
    int shared_per_block_opt_in;
    int reserved_shared_per_block;
    int shared_granularity;
} simt_gpu;

/* The GPU with this name ("RTX 3090", "rtx3090") or compute capability ("8.6", "sm_86"), or NULL.
 */
SIMT_API const simt_gpu *simt_gpu_find(const char *name);

/* The known GPUs, oldest first from 0, and NULL past the last. */
SIMT_API const simt_gpu *simt_gpu_at(int index);

typedef struct simt_block_needs {
    int threads;
    int registers;       /* Per thread. 0 leaves registers out of the count. */
    size_t shared_bytes; /* Static plus dynamic. */
    bool shared_opt_in;  /* Whether the kernel has opted in to more shared memory. */
} simt_block_needs;

typedef enum simt_resource {
    SIMT_RESOURCE_WARPS,
    SIMT_RESOURCE_REGISTERS,
    SIMT_RESOURCE_SHARED,
    SIMT_RESOURCE_BLOCKS,
    SIMT_RESOURCE_COUNT,
} simt_resource;

/* Everything here is per SM. */
typedef struct simt_occupancy {
    int active_blocks; /* 0 if the launch cannot run. */
    int active_warps;
    int max_warps;
    double percent; /* Active warps, of max_warps. */
    /* The blocks that each resource alone has room for, or -1 if the block uses none of it. */
    int blocks_by[SIMT_RESOURCE_COUNT];
    /* Those of "warps", "registers", "shared" and "blocks" that allow no more, joined by "+". */
    char limiter[32];
    char reason[160]; /* Why the launch cannot run, or "". */
} simt_occupancy;

/* Follows cudaOccupancyMaxActiveBlocksPerMultiprocessor. A NULL `gpu` or needs that make no sense
 * give 0 blocks and a reason. */
SIMT_API simt_occupancy simt_gpu_occupancy(const simt_gpu *gpu, simt_block_needs needs);

SIMT_END_DECLARATIONS_

#endif
