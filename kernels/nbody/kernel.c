/* All pairs, and an array of structs. Each thread follows one body. The block copies the others
 * into shared memory a tile at a time, and then all lanes read the same one, which is a broadcast.
 */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum { BLOCK = 128 };

static SIMT_KERNEL(nbody, (struct nbody_arguments, p))
{
    SHARED(struct nbody_body, tile, BLOCK);
    vint t = threadIdx.x;
    vint i = blockIdx.x * BLOCK + t;

    /* Threads past the end help to load tiles, and follow the last body for want of their own. */
    vint own = min(i, p.n - 1);
    vfloat x = LOAD_FIELD(p.bodies, own, x);
    vfloat y = LOAD_FIELD(p.bodies, own, y);
    vfloat z = LOAD_FIELD(p.bodies, own, z);
    vfloat ax = splat(0.0f);
    vfloat ay = splat(0.0f);
    vfloat az = splat(0.0f);

    for (int first = 0; first < p.n; first += BLOCK) {
        IF (first + t < p.n) {
            STORE_FIELD(tile, t, x, LOAD_FIELD(p.bodies, first + t, x));
            STORE_FIELD(tile, t, y, LOAD_FIELD(p.bodies, first + t, y));
            STORE_FIELD(tile, t, z, LOAD_FIELD(p.bodies, first + t, z));
            STORE_FIELD(tile, t, mass, LOAD_FIELD(p.bodies, first + t, mass));
        }
        __syncthreads();
        int count = gallery_min(BLOCK, p.n - first);
        for (int j = 0; j < count; j++) {
            vfloat dx = LOAD_FIELD(tile, j, x) - x;
            vfloat dy = LOAD_FIELD(tile, j, y) - y;
            vfloat dz = LOAD_FIELD(tile, j, z) - z;
            vfloat inverse = rsqrtf(dx * dx + dy * dy + dz * dz + NBODY_SOFTENING);
            vfloat pull = LOAD_FIELD(tile, j, mass) * inverse * inverse * inverse;
            ax += pull * dx;
            ay += pull * dy;
            az += pull * dz;
        }
        __syncthreads();
    }

    IF (i < p.n) {
        STORE(p.ax, i, ax);
        STORE(p.ay, i, ay);
        STORE(p.az, i, az);
    }
}

GALLERY_LAUNCHER(nbody, p)
{
    return SIMT_LAUNCH(nbody, (gallery_blocks(p->n, BLOCK), BLOCK), *p);
}
