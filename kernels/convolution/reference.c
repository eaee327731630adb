#include "../gallery.h"
#include "arguments.h"

static void reference(const void *arguments)
{
    const struct convolution_arguments *p = arguments;
    for (int i = 0; i < p->n; i++) {
        int first = i - CONVOLUTION_RADIUS;
        int end = gallery_min(CONVOLUTION_TAPS, p->n - first);
        float sum = 0;
        for (int k = first < 0 ? -first : 0; k < end; k++)
            sum += p->weights[k] * p->input[first + k];
        p->output[i] = sum;
    }
}

static void set_up(gallery_problem *problem, bool small)
{
    struct convolution_arguments p = {.n = small ? 5003 : 4000003};
    p.weights = gallery_random_floats(problem, CONVOLUTION_TAPS, -1, 1);
    p.input = gallery_random_floats(problem, p.n, -1, 1);
    p.output = gallery_output(problem, p.n, SIMT_ELEMENT_FLOAT);
    gallery_describe(problem, 2.0 * CONVOLUTION_TAPS * p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(convolution)[] = {
    {
        .name = "convolution",
        .summary = "a 17-tap filter that stages its input and halo in shared memory",
        .set_up = set_up,
        .reference = reference,
        .unit = "flop",
        .tolerance = {.absolute = 1e-5},
        .has_barriers = true,
        .ispc_method = "reads the input in place, with no shared tile",
    },
    {0},
};
