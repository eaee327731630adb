// The textbook's tiling: a task is a block, and each barrier is the end of a loop over its threads.
#include "tile.isph"
#include "matmul/arguments.h"
#include "twin.isph"

static const uniform int matmul_room = 1024;

static inline void matmul_tile(const uniform matmul_arguments &p, const uniform int tile,
                               uniform int top, uniform int left)
{
    uniform float a[matmul_room], b[matmul_room], sums[matmul_room];
    foreach (i = 0 ... tile * tile)
        sums[i] = 0.0f;
    for (uniform int phase = 0; phase < p.n; phase += tile) {
        load_tile(a, tile, tile, p.a, top, phase, p.n);
        load_tile(b, tile, tile, p.b, phase, left, p.n);
        for (uniform int y = 0; y < tile; y++) {
            foreach (x = 0 ... tile) {
                float sum = sums[y * tile + x];
                for (uniform int k = 0; k < tile; k++)
                    sum += a[y * tile + k] * b[k * tile + x];
                sums[y * tile + x] = sum;
            }
        }
    }
    store_tile(sums, tile, tile, p.c, top, left, p.n);
}

static task void matmul_task16(const uniform matmul_arguments p)
{
    matmul_tile(p, 16, taskIndex1 * 16, taskIndex0 * 16);
}

static task void matmul_task32(const uniform matmul_arguments p)
{
    matmul_tile(p, 32, taskIndex1 * 32, taskIndex0 * 32);
}

TWIN(matmul, p)
{
    uniform int tiles = tasks_for(p->n, p->tile);
    if (p->tile == 16)
        launch[tiles, tiles] matmul_task16(*p);
    else
        launch[tiles, tiles] matmul_task32(*p);
}
