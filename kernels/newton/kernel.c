/* The worst kind of divergence: the number of iterations depends on the element, and neighbours
 * have nothing in common. A value near 1 needs two, one near 0 or 3 up to twenty, and a warp takes
 * as long as its slowest lane. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

static SIMT_KERNEL(newton, (int, n), (const float *, values), (float *, roots))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    IF (i < n) {
        vfloat x = LOAD(values, i);
        vfloat guess = splat(1.0f);
        WHILE (fabsf(guess * guess * x - 1.0f) > NEWTON_THRESHOLD) {
            SET(guess, (3.0f * guess - x * guess * guess * guess) * 0.5f);
        }
        STORE(roots, i, x * guess);
    }
}

GALLERY_LAUNCHER(newton, p)
{
    return SIMT_LAUNCH(newton, (gallery_blocks(p->n, 256), 256), p->n, p->values, p->roots);
}
