/* Two reductions whose results every thread needs, with a block for each row. Subtracting the row's
 * maximum keeps expf from overflowing. A butterfly of shuffles leaves a warp's result in all its
 * lanes, and the warps then read one another's from shared memory. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum { BLOCK = 128, WARPS = BLOCK / 32 };

SIMT_DEVICE vfloat combine(bool by_maximum, vfloat a, vfloat b)
{
    return by_maximum ? fmaxf(a, b) : a + b;
}

SIMT_DEVICE vfloat block_reduce(SIMT_WARP, bool by_maximum, vfloat value, float *partials)
{
    for (int pattern = 16; pattern > 0; pattern /= 2)
        value = combine(by_maximum, value, __shfl_xor_sync(0xffffffff, value, pattern));
    IF (laneIdx == 0) {
        STORE(partials, warpIdx, value);
    }
    __syncthreads();
    value = LOAD(partials, 0);
    for (int warp = 1; warp < WARPS; warp++)
        value = combine(by_maximum, value, LOAD(partials, warp));
    return value;
}

static SIMT_KERNEL(softmax, (int, columns), (const float *, in), (float *, out))
{
    SHARED(float, maxima, WARPS);
    SHARED(float, sums, WARPS);
    int first = blockIdx.x * columns;
    int end = first + columns;

    vfloat largest = splat(-INFINITY);
    FOR (vint i = first + threadIdx.x, i < end, i += BLOCK) {
        SET(largest, fmaxf(largest, LOAD(in, i)));
    }
    largest = block_reduce(WARP, true, largest, maxima);

    vfloat sum = splat(0.0f);
    FOR (vint i = first + threadIdx.x, i < end, i += BLOCK) {
        vfloat weight = expf(LOAD(in, i) - largest);
        STORE(out, i, weight);
        SET(sum, sum + weight);
    }
    vfloat scale = 1.0f / block_reduce(WARP, false, sum, sums);

    FOR (vint i = first + threadIdx.x, i < end, i += BLOCK) {
        STORE(out, i, LOAD(out, i) * scale);
    }
}

GALLERY_LAUNCHER(softmax, p)
{
    return SIMT_LAUNCH(softmax, (p->rows, BLOCK), p->columns, p->input, p->output);
}
