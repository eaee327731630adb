/* A reduction by shuffles. The lanes of a warp read one another's registers, so five steps sum a
 * warp with no shared memory and no barrier. The block needs one barrier, where a tree needs nine.
 */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum { BLOCK = 256, WARPS = BLOCK / 32, PER_THREAD = 32, PER_BLOCK = BLOCK * PER_THREAD };

/* Only lane 0 ends with the whole sum. */
SIMT_DEVICE vfloat warp_sum(SIMT_WARP, vfloat value)
{
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    return value;
}

static SIMT_KERNEL(shuffle_reduction, (int, n), (const float *, values), (float *, total))
{
    SHARED(float, warp_sums, WARPS);

    vfloat sum = splat(0.0f);
    for (int k = 0; k < PER_THREAD; k++) {
        vint i = blockIdx.x * PER_BLOCK + k * BLOCK + threadIdx.x;
        IF (i < n) {
            SET(sum, sum + LOAD(values, i));
        }
    }
    sum = warp_sum(WARP, sum);
    IF (laneIdx == 0) {
        STORE(warp_sums, warpIdx, sum);
    }
    __syncthreads();

    if (warpIdx == 0) {
        sum = splat(0.0f);
        IF (laneIdx < WARPS) {
            SET(sum, LOAD(warp_sums, laneIdx));
        }
        sum = warp_sum(WARP, sum);
        IF (laneIdx == 0) {
            atomicAdd(total, 0, sum);
        }
    }
}

GALLERY_LAUNCHER(shuffle_reduction, p)
{
    simt_status status = simt_memset_async(p->total, 0, sizeof *p->total, NULL);
    if (status != SIMT_OK)
        return status;
    return SIMT_LAUNCH(shuffle_reduction, (gallery_blocks(p->n, PER_BLOCK), BLOCK), p->n, p->values,
                       p->total);
}
