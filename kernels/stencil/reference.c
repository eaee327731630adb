#include "../gallery.h"
#include "arguments.h"

#include <string.h>

static void reference(const void *arguments)
{
    const struct stencil_arguments *p = arguments;
    int nx = p->nx;
    int plane = nx * p->ny;
    for (int z = 0; z < p->nz; z++) {
        for (int y = 0; y < p->ny; y++) {
            int row = z * plane + y * nx;
            const float *in = p->input + row;
            float *out = p->output + row;
            memcpy(out, in, (size_t)nx * sizeof *in);
            if (y == 0 || y == p->ny - 1 || z == 0 || z == p->nz - 1)
                continue;
            for (int x = 1; x < nx - 1; x++) {
                float around =
                    in[x - 1] + in[x + 1] + in[x - nx] + in[x + nx] + in[x - plane] + in[x + plane];
                out[x] = p->own_weight * in[x] + p->neighbour_weight * around;
            }
        }
    }
}

static void set_up(gallery_problem *problem, bool small)
{
    struct stencil_arguments p = {.own_weight = 0.4f, .neighbour_weight = 0.1f};
    p.nx = small ? 45 : 250;
    p.ny = small ? 14 : 150;
    p.nz = small ? 9 : 101;
    int points = p.nx * p.ny * p.nz;
    p.input = gallery_random_floats(problem, points, 1, 2);
    p.output = gallery_output(problem, points, SIMT_ELEMENT_FLOAT);
    gallery_describe(problem, points, "%d x %d x %d", p.nx, p.ny, p.nz);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(stencil)[] = {
    {
        .name = "stencil",
        .summary = "seven points in three dimensions",
        .set_up = set_up,
        .reference = reference,
        .unit = "point",
        .tolerance = {.ulps = 4},
    },
    {0},
};
