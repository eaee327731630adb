/* What a twin can ask of the loop that runs it. */
#ifndef FUZZ_TWIN_H
#define FUZZ_TWIN_H

#include <stdbool.h>

typedef struct twin_index {
    int x, y, z;
} twin_index;

/* Describes the thread that is running. */
extern struct twin_position {
    twin_index thread, block, block_dim, grid_dim;
} twin_position;

/* Waits for every thread of the block that has not exited. Returns how many voted true. */
int twin_barrier(bool vote);

#endif
