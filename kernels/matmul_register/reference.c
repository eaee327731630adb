#include "../gallery.h"
#include "arguments.h"

static void reference(const void *arguments)
{
    const struct matmul_register_arguments *p = arguments;
    int n = p->n;
    for (int row = 0; row < n * n; row += n) {
        float *restrict c = p->c + row;
        for (int column = 0; column < n; column++)
            c[column] = 0;
        for (int k = 0; k < n; k++) {
            float a = p->a[row + k];
            for (int column = 0; column < n; column++)
                c[column] += a * p->b[k * n + column];
        }
    }
}

static void set_up(gallery_problem *problem, bool small)
{
    struct matmul_register_arguments p = {.n = small ? 75 : 1000};
    p.a = gallery_random_floats(problem, p.n * p.n, -1, 1);
    p.b = gallery_random_floats(problem, p.n * p.n, -1, 1);
    p.c = gallery_output(problem, p.n * p.n, SIMT_ELEMENT_FLOAT);
    gallery_describe(problem, 2.0 * p.n * p.n * p.n, "%d x %d", p.n, p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(matmul_register)[] = {
    {
        .name = "matmul_register",
        .summary = "a tiled matrix multiply with 4 x 2 results per thread",
        .set_up = set_up,
        .reference = reference,
        .unit = "flop",
        .tolerance = {.absolute = 2e-4},
        .has_barriers = true,
    },
    {0},
};
