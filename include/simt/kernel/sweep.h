/* Runs a row of independent warps across several blocks, so that it reads memory in long stretches.
 * Not for use by programs. */
#ifndef SIMT_KERNEL_SWEEP_H
#define SIMT_KERNEL_SWEEP_H

#include <simt/kernel/shape.h>

/* The optimizer plugin redefines this, to say whether a kernel's warps are independent. */
SIMT_INLINE_ bool simt_may_sweep(void)
{
    return false;
}

/* A row of warps across the blocks that the runtime has offered. */
typedef struct simt_sweep {
    int first_block, end_block;
    int first_warp;
    int thread_x; /* Of the current warp's first lane. */
} simt_sweep;

/* Turns a warp that has ended into the next along x, if the sweep has one. */
SIMT_INLINE_ bool simt_sweep_on(simt_warp *warp, simt_sweep *sweep, simt_shape shape)
{
    if (shape == SIMT_SHAPE_ANY || !simt_may_sweep())
        return false;
    /* One loop without a branch is faster than a loop over warps within one over blocks. */
    bool ends_block = true;
    if (shape == SIMT_SHAPE_ONE_ROW) {
        sweep->thread_x += SIMT_WARP_SIZE;
        ends_block = sweep->thread_x == warp->block_dim.x;
        sweep->thread_x &= ends_block - 1;
        warp->index = sweep->first_warp + (int)((unsigned)sweep->thread_x / SIMT_WARP_SIZE);
        warp->thread.x = simt_row_from(sweep->thread_x);
    }
    warp->block_index.x += ends_block;
    /* A fault takes the block's index from here. */
    volatile int *reported = &warp->block->index.x;
    *reported = warp->block_index.x;
    if (SIMT_LIKELY_(warp->block_index.x < sweep->end_block))
        return true;
    *reported = sweep->first_block;
    warp->block->next_warp =
        warp->index + (warp->block_dim.x + SIMT_WARP_SIZE - 1) / SIMT_WARP_SIZE;
    warp->block->has_swept = true;
    return false;
}

#endif
