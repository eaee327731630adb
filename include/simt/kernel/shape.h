/* Gives a warp its indices, in a way that shows the optimiser the shape of its block. Not for use
 * by programs. */
#ifndef SIMT_KERNEL_SHAPE_H
#define SIMT_KERNEL_SHAPE_H

#include <simt/kernel/frame.h>

/* A kernel's body is compiled once for each of these. In the regular ones, the optimiser sees that
 * all lanes start on and how threadIdx varies along them, and so knows most index patterns. */
typedef enum simt_shape {
    SIMT_SHAPE_ONE_ROW,   /* blockDim.x is a multiple of 32. */
    SIMT_SHAPE_TWO_ROWS,  /* blockDim.x is 16 and blockDim.y is even. */
    SIMT_SHAPE_FOUR_ROWS, /* blockDim.x is 8 and blockDim.y is a multiple of 4. */
    SIMT_SHAPE_ANY,
} simt_shape;

SIMT_INLINE_ simt_shape simt_shape_of(const simt_block *block)
{
    if (block->dim.x % SIMT_WARP_SIZE == 0)
        return SIMT_SHAPE_ONE_ROW;
    if (block->dim.x == 8 && block->dim.y % 4 == 0)
        return SIMT_SHAPE_FOUR_ROWS;
    return block->dim.x == 16 && block->dim.y % 2 == 0 ? SIMT_SHAPE_TWO_ROWS : SIMT_SHAPE_ANY;
}

/* The number of the next warp to start, which is past the last if there is none. */
SIMT_INLINE_ int simt_claim_warp(simt_block *block)
{
    return block->next_warp++;
}

/* What all warps of a block have in common. */
SIMT_INLINE_ void simt_enter_block(simt_warp *warp, simt_block *block, simt_shape shape)
{
    warp->block = block;
    warp->arena = block->arena;
    warp->dynamic_shared = block->dynamic_shared;
    warp->block_index = block->index;
    warp->block_dim = block->dim;
    warp->grid_dim = block->grid;
    /* Here and below, masks that change nothing tell the optimiser a range or an alignment. */
    if (shape == SIMT_SHAPE_ONE_ROW)
        warp->block_dim.x &= -SIMT_WARP_SIZE;
    if (shape == SIMT_SHAPE_TWO_ROWS)
        warp->block_dim.x = 16;
    if (shape == SIMT_SHAPE_FOUR_ROWS)
        warp->block_dim.x = 8;
    warp->has_short_rows = shape == SIMT_SHAPE_FOUR_ROWS;
}

enum { SIMT_THREAD_RANGE_ = SIMT_MAX_BLOCK_THREADS - 1 };

SIMT_INLINE_ vint simt_row_from(int first)
{
    return (first & SIMT_THREAD_RANGE_ & -SIMT_WARP_SIZE) + SIMT_LANE_NUMBERS_;
}

/* Sets threadIdx, and returns the lanes that are threads. */
SIMT_INLINE_ uint32_t simt_enter_warp(simt_warp *warp, simt_shape shape)
{
    const simt_thread_table *threads = warp->block->threads;
    size_t first = (size_t)(unsigned)warp->index * SIMT_WARP_SIZE;
    if (shape == SIMT_SHAPE_ANY) {
        __builtin_memcpy(&warp->thread.x, &threads->x[first], sizeof(vint));
        __builtin_memcpy(&warp->thread.y, &threads->y[first], sizeof(vint));
        __builtin_memcpy(&warp->thread.z, &threads->z[first], sizeof(vint));
        int spare = (int)first + SIMT_WARP_SIZE - warp->block->thread_count;
        return SIMT_ALL_LANES_ >> (spare > 0 ? spare : 0);
    }
    if (shape == SIMT_SHAPE_ONE_ROW) {
        warp->thread.x = simt_row_from(threads->x[first]);
        warp->thread.y = simt_splat_int(threads->y[first] & SIMT_THREAD_RANGE_);
    } else {
        int row_bits = shape == SIMT_SHAPE_TWO_ROWS ? 4 : 3;
        warp->thread.x = SIMT_LANE_NUMBERS_ & ((1 << row_bits) - 1);
        warp->thread.y = (threads->y[first] & SIMT_THREAD_RANGE_ & -(SIMT_WARP_SIZE >> row_bits)) +
                         (SIMT_LANE_NUMBERS_ >> row_bits);
    }
    warp->thread.z = simt_splat_int(threads->z[first] & SIMT_THREAD_RANGE_);
    return SIMT_ALL_LANES_;
}

#endif
