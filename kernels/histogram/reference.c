#include "../gallery.h"
#include "arguments.h"

#include <string.h>

static void reference(const void *arguments)
{
    const struct histogram_arguments *p = arguments;
    unsigned bins[HISTOGRAM_BINS] = {0};
    for (int i = 0; i < p->n; i++)
        bins[p->bytes[i]]++;
    memcpy(p->bins, bins, sizeof bins);
}

static void set_up(gallery_problem *problem, bool small)
{
    struct histogram_arguments p = {.n = small ? 40009 : 8000003};
    /* The sum of two draws peaks in the middle, so that lanes often meet in one bin. */
    uint8_t *bytes = gallery_input(problem, p.n, 1);
    for (int i = 0; i < p.n; i++) {
        int draw = gallery_random_int(problem, 0, 127);
        bytes[i] = (uint8_t)(draw + gallery_random_int(problem, 0, 128));
    }
    p.bytes = bytes;
    p.bins = gallery_output(problem, HISTOGRAM_BINS, SIMT_ELEMENT_UINT32);
    gallery_describe(problem, p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(histogram)[] = {
    {
        .name = "histogram",
        .summary = "byte counts, by atomics on bins private to each block",
        .set_up = set_up,
        .reference = reference,
        .unit = "B",
        .has_barriers = true,
        .ispc_method = "uniform code that counts into four tables per task, with no atomics",
    },
    {0},
};
