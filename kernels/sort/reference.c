#include "../gallery.h"
#include "arguments.h"

#include <string.h>

static void step(int *keys, int n, int pattern, int upper)
{
    for (int first = 0; first < n; first += 2 * upper) {
        for (int low = first; low < first + upper; low++) {
            int high = low ^ pattern;
            if (high < n) {
                int a = keys[low];
                int b = keys[high];
                keys[low] = a < b ? a : b;
                keys[high] = a < b ? b : a;
            }
        }
    }
}

static void reference(const void *arguments)
{
    const struct sort_arguments *p = arguments;
    memcpy(p->sorted, p->keys, (size_t)p->n * sizeof *p->keys);
    for (int run = 1; run < p->n; run *= 2) {
        step(p->sorted, p->n, 2 * run - 1, run);
        for (int distance = run / 2; distance > 0; distance /= 2)
            step(p->sorted, p->n, distance, distance);
    }
}

static void set_up(gallery_problem *problem, bool small)
{
    struct sort_arguments p = {.n = small ? 3001 : 500009};
    p.keys = gallery_random_ints(problem, p.n, -p.n, p.n);
    p.sorted = gallery_output(problem, p.n, SIMT_ELEMENT_INT32);
    gallery_describe(problem, p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(sort)[] = {
    {
        .name = "sort",
        .summary = "a bitonic network across lanes, warps and blocks",
        .set_up = set_up,
        .reference = reference,
        .unit = "key",
        .has_barriers = true,
        .ispc_method = "the same network, but a task takes all short steps of a stretch in place",
    },
    {0},
};
