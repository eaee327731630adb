#include "../gallery.h"
#include "arguments.h"

static void reference(const void *arguments)
{
    const struct saxpy_arguments *p = arguments;
    float a = p->a;
    for (int i = 0; i < p->n; i++)
        p->y[i] = a * p->x[i] + p->y[i];
}

static void set_up(gallery_problem *problem, bool small)
{
    /* A power of two makes the product exact, so that fusing it with the sum changes nothing. */
    struct saxpy_arguments p = {.n = small ? 5003 : 16000003, .a = 2};
    p.x = gallery_random_floats(problem, p.n, -1, 1);
    p.y = gallery_output(problem, p.n, SIMT_ELEMENT_FLOAT);
    problem->output_initial = gallery_random_floats(problem, p.n, -1, 1);
    gallery_describe(problem, 12.0 * p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(saxpy)[] = {
    {
        .name = "saxpy",
        .summary = "y = a * x + y, one thread per element",
        .set_up = set_up,
        .reference = reference,
        .unit = "B",
    },
    {0},
};
