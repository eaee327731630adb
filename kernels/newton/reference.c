#include "../gallery.h"
#include "arguments.h"

#include <math.h>

static void reference(const void *arguments)
{
    const struct newton_arguments *p = arguments;
    for (int i = 0; i < p->n; i++) {
        float x = p->values[i];
        float guess = 1;
        while (fabsf(guess * guess * x - 1) > NEWTON_THRESHOLD)
            guess = (3 * guess - x * guess * guess * guess) * 0.5f;
        p->roots[i] = x * guess;
    }
}

static void set_up(gallery_problem *problem, bool small)
{
    struct newton_arguments p = {.n = small ? 5003 : 2000003};
    p.values = gallery_random_floats(problem, p.n, 0.001f, 2.999f);
    p.roots = gallery_output(problem, p.n, SIMT_ELEMENT_FLOAT);
    gallery_describe(problem, p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(newton)[] = {
    {
        .name = "newton",
        .summary = "square roots whose iteration count varies by element",
        .set_up = set_up,
        .reference = reference,
        .unit = "root",
        .tolerance = {.absolute = 2 * NEWTON_THRESHOLD},
    },
    {0},
};
