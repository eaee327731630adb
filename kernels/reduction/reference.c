#include "../gallery.h"
#include "arguments.h"

static void reference(const void *arguments)
{
    const struct reduction_arguments *p = arguments;
    unsigned total = 0;
    for (int i = 0; i < p->n; i++)
        total += p->values[i];
    *p->total = total;
}

static void set_up(gallery_problem *problem, bool small)
{
    struct reduction_arguments p = {.n = small ? 20011 : 32000003};
    p.values = (unsigned *)gallery_random_ints(problem, p.n, 1, 1 << 30);
    p.total = gallery_output(problem, 1, SIMT_ELEMENT_UINT32);
    gallery_describe(problem, 4.0 * p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(reduction)[] = {
    {
        .name = "reduction",
        .summary = "a sum, by a tree in shared memory",
        .set_up = set_up,
        .reference = reference,
        .unit = "B",
        .has_barriers = true,
        .ispc_method = "one running sum per lane, with no tree",
    },
    {0},
};
