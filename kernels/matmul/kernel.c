/* The textbook tiled matrix multiply. A block computes one tile of c, a thread one element. In each
 * phase the block loads a tile of a and one of b, and every element loaded is used `tile` times.
 * The first barrier waits for the tiles to be filled, the second for them to be free again. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

SIMT_DEVICE vfloat load_or_zero(SIMT_WARP, const float *matrix, vint row, vint column, int n)
{
    vfloat value = splat(0.0f);
    IF ((row < n) & (column < n)) {
        SET(value, LOAD(matrix, row * n + column));
    }
    return value;
}

SIMT_DEVICE void multiply(SIMT_WARP, int tile, float *a_tile, float *b_tile, int n, const float *a,
                          const float *b, float *c)
{
    vint tx = threadIdx.x;
    vint ty = threadIdx.y;
    vint row = blockIdx.y * tile + ty;
    vint column = blockIdx.x * tile + tx;

    vfloat sum = splat(0.0f);
    for (int phase = 0; phase < n; phase += tile) {
        STORE(a_tile, ty * tile + tx, load_or_zero(WARP, a, row, phase + tx, n));
        STORE(b_tile, ty * tile + tx, load_or_zero(WARP, b, phase + ty, column, n));
        __syncthreads();
        for (int k = 0; k < tile; k++)
            sum += LOAD(a_tile, ty * tile + k) * LOAD(b_tile, k * tile + tx);
        __syncthreads();
    }
    IF ((row < n) & (column < n)) {
        STORE(c, row * n + column, sum);
    }
}

/* With blocks of 16 by 16 a warp spans two rows of the tile; with 32 by 32, one. */
static SIMT_KERNEL(matmul16, (int, n), (const float *, a), (const float *, b), (float *, c))
{
    SHARED(float, a_tile, 16 * 16);
    SHARED(float, b_tile, 16 * 16);
    multiply(WARP, 16, a_tile, b_tile, n, a, b, c);
}

static SIMT_KERNEL(matmul32, (int, n), (const float *, a), (const float *, b), (float *, c))
{
    SHARED(float, a_tile, 32 * 32);
    SHARED(float, b_tile, 32 * 32);
    multiply(WARP, 32, a_tile, b_tile, n, a, b, c);
}

GALLERY_LAUNCHER(matmul, p)
{
    int tiles = gallery_blocks(p->n, p->tile);
    simt_dim grid = SIMT_DIM(tiles, tiles);
    simt_dim block = SIMT_DIM(p->tile, p->tile);
    if (p->tile == 16)
        return SIMT_LAUNCH(matmul16, (grid, block), p->n, p->a, p->b, p->c);
    return SIMT_LAUNCH(matmul32, (grid, block), p->n, p->a, p->b, p->c);
}
