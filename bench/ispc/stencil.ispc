#include "stencil/arguments.h"
#include "twin.isph"

static task void stencil_task(const uniform stencil_arguments p)
{
    uniform int z = taskIndex, plane = p.nx * p.ny;
    for (uniform int y = 0; y < p.ny; y++) {
        const uniform float *uniform from = p.input + z * plane + y * p.nx;
        uniform float *uniform to = p.output + z * plane + y * p.nx;
        if (y == 0 || y == p.ny - 1 || z == 0 || z == p.nz - 1) {
            foreach (x = 0 ... p.nx)
                to[x] = from[x];
            continue;
        }
        to[0] = from[0];
        foreach (x = 1 ... p.nx - 1) {
            float around = from[x - 1] + from[x + 1] + from[x - p.nx] + from[x + p.nx] +
                           from[x - plane] + from[x + plane];
            to[x] = p.own_weight * from[x] + p.neighbour_weight * around;
        }
        to[p.nx - 1] = from[p.nx - 1];
    }
}

TWIN(stencil, p)
{
    launch[p->nz] stencil_task(*p);
}
