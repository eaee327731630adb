/* A tree reduction. Each thread first sums several elements, since that costs no barrier. The block
 * then halves its partial sums in shared memory until one is left, with the threads that still work
 * packed together so that whole warps drop out. One atomic per block adds it to the total. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum { BLOCK = 256, PER_THREAD = 32, PER_BLOCK = BLOCK * PER_THREAD };

static SIMT_KERNEL(reduction, (int, n), (const unsigned *, values), (unsigned *, total))
{
    SHARED(unsigned, sums, BLOCK);
    vint t = threadIdx.x;

    vuint sum = splat(0U);
    for (int k = 0; k < PER_THREAD; k++) {
        vint i = blockIdx.x * PER_BLOCK + k * BLOCK + t;
        IF (i < n) {
            SET(sum, sum + LOAD(values, i));
        }
    }
    STORE(sums, t, sum);
    __syncthreads();

    for (int half = BLOCK / 2; half > 0; half /= 2) {
        IF (t < half) {
            STORE(sums, t, LOAD(sums, t) + LOAD(sums, t + half));
        }
        __syncthreads();
    }
    IF (t == 0) {
        atomicAdd(total, 0, LOAD(sums, 0));
    }
}

GALLERY_LAUNCHER(reduction, p)
{
    simt_status status = simt_memset_async(p->total, 0, sizeof *p->total, NULL);
    if (status != SIMT_OK)
        return status;
    return SIMT_LAUNCH(reduction, (gallery_blocks(p->n, PER_BLOCK), BLOCK), p->n, p->values,
                       p->total);
}
