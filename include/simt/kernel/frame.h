/* What a running kernel or helper knows: its place in the grid, and which lanes are on. */
#ifndef SIMT_KERNEL_FRAME_H
#define SIMT_KERNEL_FRAME_H

#include <simt/abi.h>
#include <simt/kernel/mask.h>

/* Masked statements nest this deep in each function. */
#define SIMT_MAX_DEPTH 16

/* threadIdx.x, .y and .z and laneIdx are vints; the others are ints. */
#define threadIdx (simt_frame->warp->thread)
#define blockIdx (simt_frame->warp->block_index)
#define blockDim (simt_frame->warp->block_dim)
#define gridDim (simt_frame->warp->grid_dim)
#define warpIdx (simt_frame->warp->index)
#define laneIdx (+SIMT_LANE_NUMBERS_)
#define warpSize SIMT_WARP_SIZE

/* A helper that uses indices, masked statements or memory takes SIMT_WARP as its first parameter,
 * and is given WARP:
 *
 *     SIMT_DEVICE vfloat at(SIMT_WARP, const float *row) { return LOAD(row, threadIdx.x); }
 *     ...
 *     vfloat x = at(WARP, row);
 *
 * It runs with the lanes that were on at the call. SIMT_DEVICE makes it static and inlined. */
#define SIMT_DEVICE SIMT_INLINE_
#define SIMT_WARP struct simt_frame *const simt_frame __attribute__((unused))
#define WARP simt_call(&(struct simt_frame){.warp = simt_frame->warp}, SIMT_ACTIVE_)

/* The rest of this file is not for use by programs. */

typedef struct simt_warp {
    struct {
        vint x, y, z;
    } thread;
    simt_index3 block_index, block_dim, grid_dim;
    int index;
    bool has_short_rows; /* The block is 8 threads wide, and the kernel was compiled for that. */
    simt_block *block;
    char *arena, *dynamic_shared;
} simt_warp;

/* A function's body, or one masked statement in it. */
typedef struct simt_level {
    simt_mask active;
    /* In a branch, the lanes left for its ELSE. In a loop, those due at its next test. */
    simt_mask waiting;
} simt_level;

/* Only ever indexed by constants, so that it dissolves into registers. */
struct simt_frame {
    const simt_warp *warp;
    bool is_kernel;
    simt_level level[SIMT_MAX_DEPTH + 1];
    union {
        vint narrow;
        vlong wide;
    } result; /* What RETURN_VALUE has gathered so far. */
};

/* Each masked statement redeclares these for its body: the current level, and the levels that are
 * loops, as a bit set. */
enum { simt_depth = 0, simt_loops = 0 };

#define SIMT_ACTIVE_ (&simt_frame->level[simt_depth].active)

/* The optimizer plugin redefines this. */
SIMT_INLINE_ bool simt_has_optimizer(void)
{
    return false;
}

SIMT_INLINE_ struct simt_frame *simt_call(struct simt_frame *callee, const simt_mask *active)
{
    callee->level[0].active = *active;
    return callee;
}

/* Lets the block's other warps run now and then, since this one may be polling for their work. */
SIMT_INLINE_ void simt_poll(const simt_warp *warp)
{
    if (SIMT_UNLIKELY_(--warp->block->patience <= 0))
        simt_abi_yield(warp->block);
}

#endif
