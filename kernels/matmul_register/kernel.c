/* Register tiling. The textbook multiply loads two values from shared memory for each multiply-add.
 * Here a thread computes 4 by 2 elements of c, so six loads feed eight multiply-adds, and a phase
 * does eight times the work between its barriers. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum {
    THREADS_X = 32,
    THREADS_Y = 8,
    ROWS = 4, /* Of one thread's elements. */
    COLUMNS = 2,
    HEIGHT = THREADS_Y * ROWS, /* Of the block's tile of c. */
    WIDTH = THREADS_X * COLUMNS,
    DEPTH = 32,
};

/* The whole block copies a tile, with zeros where it overhangs the matrix. */
SIMT_DEVICE void load_tile(SIMT_WARP, float *tile, int height, int width, const float *matrix,
                           int top, int left, int n)
{
    for (int dy = 0; dy < height; dy += THREADS_Y) {
        for (int dx = 0; dx < width; dx += THREADS_X) {
            vint y = dy + threadIdx.y;
            vint x = dx + threadIdx.x;
            vfloat value = splat(0.0f);
            IF ((top + y < n) & (left + x < n)) {
                SET(value, LOAD(matrix, (top + y) * n + left + x));
            }
            STORE(tile, y * width + x, value);
        }
    }
}

SIMT_DEVICE void multiply_tiles(SIMT_WARP, const float *a_tile, const float *b_tile,
                                vfloat sums[ROWS][COLUMNS])
{
    for (int k = 0; k < DEPTH; k++) {
        vfloat b[COLUMNS];
        for (int j = 0; j < COLUMNS; j++)
            b[j] = LOAD(b_tile, k * WIDTH + j * THREADS_X + threadIdx.x);
        for (int i = 0; i < ROWS; i++) {
            vfloat a = LOAD(a_tile, (threadIdx.y * ROWS + i) * DEPTH + k);
            for (int j = 0; j < COLUMNS; j++)
                sums[i][j] += a * b[j];
        }
    }
}

static SIMT_KERNEL(matmul_register, (int, n), (const float *, a), (const float *, b), (float *, c))
{
    SHARED(float, a_tile, HEIGHT *DEPTH);
    SHARED(float, b_tile, DEPTH *WIDTH);
    int top = blockIdx.y * HEIGHT;
    int left = blockIdx.x * WIDTH;

    vfloat sums[ROWS][COLUMNS] = {0};
    for (int phase = 0; phase < n; phase += DEPTH) {
        load_tile(WARP, a_tile, HEIGHT, DEPTH, a, top, phase, n);
        load_tile(WARP, b_tile, DEPTH, WIDTH, b, phase, left, n);
        __syncthreads();
        multiply_tiles(WARP, a_tile, b_tile, sums);
        __syncthreads();
    }

    for (int i = 0; i < ROWS; i++) {
        for (int j = 0; j < COLUMNS; j++) {
            vint row = top + threadIdx.y * ROWS + i;
            vint column = left + j * THREADS_X + threadIdx.x;
            IF ((row < n) & (column < n)) {
                STORE(c, row * n + column, sums[i][j]);
            }
        }
    }
}

GALLERY_LAUNCHER(matmul_register, p)
{
    simt_dim grid = SIMT_DIM(gallery_blocks(p->n, WIDTH), gallery_blocks(p->n, HEIGHT));
    return SIMT_LAUNCH(matmul_register, (grid, SIMT_DIM(THREADS_X, THREADS_Y)), p->n, p->a, p->b,
                       p->c);
}
