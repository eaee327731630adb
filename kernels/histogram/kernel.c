/* Privatisation. If every thread added to the global bins, all blocks would fight over 256 words.
 * Each block counts into bins of its own in shared memory, where atomics are cheap, and adds them
 * to the global ones once. Many bytes per thread spread the cost of that last step. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum { BLOCK = HISTOGRAM_BINS, PER_BLOCK = 64 * BLOCK };

static SIMT_KERNEL(histogram, (int, n), (const uint8_t *, bytes), (unsigned *, bins))
{
    SHARED(unsigned, own_bins, HISTOGRAM_BINS);
    STORE(own_bins, threadIdx.x, 0U);
    __syncthreads();

    int first = blockIdx.x * PER_BLOCK;
    int end = gallery_min(first + PER_BLOCK, n);
    FOR (vint i = first + threadIdx.x, i < end, i += BLOCK) {
        atomicAdd(own_bins, LOAD(bytes, i), 1U);
    }
    __syncthreads();

    atomicAdd(bins, threadIdx.x, LOAD(own_bins, threadIdx.x));
}

GALLERY_LAUNCHER(histogram, p)
{
    simt_status status = simt_memset_async(p->bins, 0, HISTOGRAM_BINS * sizeof *p->bins, NULL);
    if (status != SIMT_OK)
        return status;
    return SIMT_LAUNCH(histogram, (gallery_blocks(p->n, PER_BLOCK), BLOCK), p->n, p->bytes,
                       p->bins);
}
