/* Kernels that measure the runtime rather than solve a problem. */
#ifndef BENCH_PROBES_H
#define BENCH_PROBES_H

#include <stdint.h>

/* Does nothing. */
struct empty_arguments {
    int blocks, threads;
};

/* Each thread stores its index: the least that a thread can be seen to do. */
struct store_arguments {
    int blocks, threads;
    int *indices;
};

/* Each warp passes `count` barriers. */
struct barriers_arguments {
    int blocks, threads;
    int count;
};

/* Block b is one warp, whose threads each take steps[b] steps from their global index. */
struct work_arguments {
    int blocks;
    const int *steps;
    uint32_t *results;
};

/* For scalars and for lanes. No compiler can take many of these at once. */
#define PROBE_STEP(state) (((state) ^ ((state) >> 15)) * 2654435761U + 1U)

#endif
