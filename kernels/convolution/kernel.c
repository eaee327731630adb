/* Shared memory as a cache. Every input is wanted by 17 threads, so the block loads its stretch
 * once, with a halo on either side. The barrier keeps a warp from reading what its neighbour has
 * yet to load, which is why threads past the end may not return early. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum { BLOCK = 256, RADIUS = CONVOLUTION_RADIUS };

SIMT_DEVICE vfloat load_or_zero(SIMT_WARP, const float *in, vint i, int n)
{
    vfloat value = splat(0.0f);
    IF ((i >= 0) & (i < n)) {
        SET(value, LOAD(in, i));
    }
    return value;
}

static SIMT_KERNEL(convolution, (int, n), (const float *, weights), (const float *, in),
                   (float *, out))
{
    SHARED(float, tile, BLOCK + 2 * RADIUS);
    vint t = threadIdx.x;
    vint i = blockIdx.x * BLOCK + t;

    STORE(tile, t, load_or_zero(WARP, in, i - RADIUS, n));
    IF (t < 2 * RADIUS) {
        STORE(tile, t + BLOCK, load_or_zero(WARP, in, i - RADIUS + BLOCK, n));
    }
    __syncthreads();

    vfloat sum = splat(0.0f);
    for (int k = 0; k < CONVOLUTION_TAPS; k++)
        sum += LOAD(weights, k) * LOAD(tile, t + k);
    IF (i < n) {
        STORE(out, i, sum);
    }
}

GALLERY_LAUNCHER(convolution, p)
{
    return SIMT_LAUNCH(convolution, (gallery_blocks(p->n, BLOCK), BLOCK), p->n, p->weights,
                       p->input, p->output);
}
