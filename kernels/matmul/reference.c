#include "../gallery.h"
#include "arguments.h"

enum { MAX_TILE = 32 };

typedef float tile_buffer[MAX_TILE][MAX_TILE];

static inline void load_tile(tile_buffer to, int tile, const float *matrix, int top, int left,
                             int n)
{
    for (int y = 0; y < tile; y++)
        for (int x = 0; x < tile; x++)
            to[y][x] = top + y < n && left + x < n ? matrix[(top + y) * n + left + x] : 0;
}

/* Always inlined, so that `tile` is a constant here as it is in the kernel. */
static inline __attribute__((always_inline)) void multiply_tile(const struct matmul_arguments *p,
                                                                int tile, int top, int left)
{
    tile_buffer a;
    tile_buffer b;
    tile_buffer sums = {{0}};
    for (int phase = 0; phase < p->n; phase += tile) {
        load_tile(a, tile, p->a, top, phase, p->n);
        load_tile(b, tile, p->b, phase, left, p->n);
        for (int y = 0; y < tile; y++)
            for (int x = 0; x < tile; x++)
                for (int k = 0; k < tile; k++)
                    sums[y][x] += a[y][k] * b[k][x];
    }
    for (int y = 0; y < gallery_min(tile, p->n - top); y++)
        for (int x = 0; x < gallery_min(tile, p->n - left); x++)
            p->c[(top + y) * p->n + left + x] = sums[y][x];
}

static void reference(const void *arguments)
{
    const struct matmul_arguments *p = arguments;
    for (int top = 0; top < p->n; top += p->tile) {
        for (int left = 0; left < p->n; left += p->tile) {
            if (p->tile == 16)
                multiply_tile(p, 16, top, left);
            else
                multiply_tile(p, 32, top, left);
        }
    }
}

static void set_up(gallery_problem *problem, bool small, int tile)
{
    struct matmul_arguments p = {.n = small ? 70 : 1024, .tile = tile};
    p.a = gallery_random_floats(problem, p.n * p.n, -1, 1);
    p.b = gallery_random_floats(problem, p.n * p.n, -1, 1);
    p.c = gallery_output(problem, p.n * p.n, SIMT_ELEMENT_FLOAT);
    gallery_describe(problem, 2.0 * p.n * p.n * p.n, "%d x %d", p.n, p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

static void set_up_16(gallery_problem *problem, bool small)
{
    set_up(problem, small, 16);
}

static void set_up_32(gallery_problem *problem, bool small)
{
    set_up(problem, small, 32);
}

const gallery_row GALLERY_ROWS(matmul)[] = {
    {
        .name = "matmul16",
        .summary = "the textbook tiled matrix multiply, in blocks of 16 x 16",
        .set_up = set_up_16,
        .reference = reference,
        .unit = "flop",
        .tolerance = {.absolute = 2e-4},
        .has_barriers = true,
    },
    {
        .name = "matmul32",
        .summary = "the same in blocks of 32 x 32",
        .set_up = set_up_32,
        .reference = reference,
        .unit = "flop",
        .tolerance = {.absolute = 2e-4},
        .has_barriers = true,
    },
    {0},
};
