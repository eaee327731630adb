/* Three dimensions, in the grid and in the block. Threads are numbered with x fastest, so with 32
 * along x each warp is one stretch of a row, and all seven of its loads are contiguous. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

static SIMT_KERNEL(stencil, (struct stencil_arguments, p))
{
    vint x = blockIdx.x * blockDim.x + threadIdx.x;
    vint y = blockIdx.y * blockDim.y + threadIdx.y;
    vint z = blockIdx.z * blockDim.z + threadIdx.z;
    IF ((x >= p.nx) | (y >= p.ny) | (z >= p.nz)) {
        RETURN;
    }

    int plane = p.nx * p.ny;
    vint i = z * plane + y * p.nx + x;
    vfloat value = LOAD(p.input, i);
    IF ((x > 0) & (x < p.nx - 1) & (y > 0) & (y < p.ny - 1) & (z > 0) & (z < p.nz - 1)) {
        vfloat around = LOAD(p.input, i - 1) + LOAD(p.input, i + 1) + LOAD(p.input, i - p.nx) +
                        LOAD(p.input, i + p.nx) + LOAD(p.input, i - plane) +
                        LOAD(p.input, i + plane);
        SET(value, p.own_weight * value + p.neighbour_weight * around);
    }
    STORE(p.output, i, value);
}

GALLERY_LAUNCHER(stencil, p)
{
    simt_dim grid =
        SIMT_DIM(gallery_blocks(p->nx, 32), gallery_blocks(p->ny, 4), gallery_blocks(p->nz, 2));
    return SIMT_LAUNCH(stencil, (grid, SIMT_DIM(32, 4, 2)), *p);
}
