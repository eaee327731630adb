#include "../gallery.h"
#include "arguments.h"

static void reference(const void *arguments)
{
    const struct transpose_arguments *p = arguments;
    for (int top = 0; top < p->height; top += TRANSPOSE_TILE) {
        int bottom = gallery_min(top + TRANSPOSE_TILE, p->height);
        for (int x = 0; x < p->width; x++)
            for (int y = top; y < bottom; y++)
                p->output[x * p->height + y] = p->input[y * p->width + x];
    }
}

static void set_up(gallery_problem *problem, bool small)
{
    struct transpose_arguments p = {.width = small ? 100 : 2000, .height = small ? 75 : 1500};
    p.input = gallery_random_floats(problem, p.width * p.height, -1, 1);
    p.output = gallery_output(problem, p.width * p.height, SIMT_ELEMENT_FLOAT);
    gallery_describe(problem, 8.0 * p.width * p.height, "%d x %d", p.width, p.height);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(transpose)[] = {
    {
        .name = "transpose",
        .summary = "a matrix turned through a padded shared tile",
        .set_up = set_up,
        .reference = reference,
        .unit = "B",
        .has_barriers = true,
    },
    {0},
};
