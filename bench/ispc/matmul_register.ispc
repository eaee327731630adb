// The kernel's tiles, and its 4 by 2 results per program instance, which stay in registers.
#include "tile.isph"
#include "matmul_register/arguments.h"
#include "twin.isph"

static const uniform int register_height = 32;
static const uniform int register_width = TARGET_WIDTH > 32 ? 2 * programCount : (int)64;
static const uniform int register_depth = 32;

static inline void matmul_register_patch(const uniform float a[], const uniform float b[],
                                         uniform float c[])
{
    float sums[4][2];
    for (uniform int i = 0; i < 4; i++)
        for (uniform int j = 0; j < 2; j++)
            sums[i][j] = c[i * register_width + j * programCount + programIndex];
    for (uniform int k = 0; k < register_depth; k++) {
        float b0 = b[k * register_width + programIndex];
        float b1 = b[k * register_width + programCount + programIndex];
        for (uniform int i = 0; i < 4; i++) {
            sums[i][0] += a[i * register_depth + k] * b0;
            sums[i][1] += a[i * register_depth + k] * b1;
        }
    }
    for (uniform int i = 0; i < 4; i++)
        for (uniform int j = 0; j < 2; j++)
            c[i * register_width + j * programCount + programIndex] = sums[i][j];
}

static task void matmul_register_task(const uniform matmul_register_arguments p)
{
    uniform float a[register_height * register_depth], b[register_depth * register_width];
    uniform float c[register_height * register_width];
    uniform int top = taskIndex1 * register_height, left = taskIndex0 * register_width;

    unmasked {
        foreach (i = 0 ... register_height * register_width)
            c[i] = 0.0f;
        for (uniform int phase = 0; phase < p.n; phase += register_depth) {
            load_tile(a, register_height, register_depth, p.a, top, phase, p.n);
            load_tile(b, register_depth, register_width, p.b, phase, left, p.n);
            for (uniform int y = 0; y < register_height; y += 4)
                for (uniform int x = 0; x < register_width; x += 2 * programCount)
                    matmul_register_patch(&a[y * register_depth], &b[x],
                                          &c[y * register_width + x]);
        }
        store_tile(c, register_height, register_width, p.c, top, left, p.n);
    }
}

TWIN(matmul_register, p)
{
    uniform int across = tasks_for(p->n, register_width), down = tasks_for(p->n, register_height);
    launch[across, down] matmul_register_task(*p);
}
