#include "../gallery.h"
#include "arguments.h"

static void reference(const void *arguments)
{
    const struct shuffle_reduction_arguments *p = arguments;
    float total = 0;
    for (int i = 0; i < p->n; i++)
        total += p->values[i];
    *p->total = total;
}

static void set_up(gallery_problem *problem, bool small)
{
    struct shuffle_reduction_arguments p = {.n = small ? 20011 : 32000003};
    /* Small odd integers of either sign: the sum is exact in any order, and misses none of them. */
    float *values = gallery_input(problem, p.n, sizeof *values);
    for (int i = 0; i < p.n; i++)
        values[i] = (float)(2 * gallery_random_int(problem, -8, 7) + 1);
    p.values = values;
    p.total = gallery_output(problem, 1, SIMT_ELEMENT_FLOAT);
    gallery_describe(problem, 4.0 * p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(shuffle_reduction)[] = {
    {
        .name = "shuffle_reduction",
        .summary = "a sum, by warp shuffles",
        .set_up = set_up,
        .reference = reference,
        .unit = "B",
        .has_barriers = true,
        .ispc_method = "one running sum per lane and one reduce_add per task",
    },
    {0},
};
