#include "../gallery.h"
#include "arguments.h"

#include <math.h>

static void softmax_row(int columns, const float *in, float *out)
{
    float largest = in[0];
    for (int i = 1; i < columns; i++)
        largest = in[i] > largest ? in[i] : largest;
    float sum = 0;
    for (int i = 0; i < columns; i++) {
        out[i] = expf(in[i] - largest);
        sum += out[i];
    }
    float scale = 1 / sum;
    for (int i = 0; i < columns; i++)
        out[i] *= scale;
}

static void reference(const void *arguments)
{
    const struct softmax_arguments *p = arguments;
    for (int first = 0; first < p->rows * p->columns; first += p->columns)
        softmax_row(p->columns, p->input + first, p->output + first);
}

static void set_up(gallery_problem *problem, bool small)
{
    struct softmax_arguments p = {.rows = small ? 13 : 750, .columns = small ? 333 : 4001};
    /* Large enough to overflow unless the maximum is subtracted. */
    p.input = gallery_random_floats(problem, p.rows * p.columns, 95, 100);
    p.output = gallery_output(problem, p.rows * p.columns, SIMT_ELEMENT_FLOAT);
    gallery_describe(problem, (double)p.rows * p.columns, "%d x %d", p.rows, p.columns);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(softmax)[] = {
    {
        .name = "softmax",
        .summary = "rows scaled by two block-wide reductions",
        .set_up = set_up,
        .reference = reference,
        .unit = "value",
        /* The order of the sum differs. */
        .tolerance = {.ulps = 128},
        .has_barriers = true,
        .ispc_method = "a gang per row, with no exchange between warps",
    },
    {0},
};
