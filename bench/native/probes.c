#include <simt/kernel.h>

#include "gallery.h"
#include "probes.h"

static SIMT_KERNEL(empty)
{
}

GALLERY_LAUNCHER(empty, p)
{
    return SIMT_LAUNCH(empty, (p->blocks, p->threads));
}

static SIMT_KERNEL(store, (int *, indices))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    STORE(indices, i, i);
}

GALLERY_LAUNCHER(store, p)
{
    return SIMT_LAUNCH(store, (p->blocks, p->threads), p->indices);
}

static SIMT_KERNEL(barriers, (int, count))
{
    for (int i = 0; i < count; i++)
        __syncthreads();
}

GALLERY_LAUNCHER(barriers, p)
{
    return SIMT_LAUNCH(barriers, (p->blocks, p->threads), p->count);
}

static SIMT_KERNEL(work, (const int *, steps), (uint32_t *, results))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    vuint state = to_uint(i);
    for (int step = steps[blockIdx.x]; step > 0; step--)
        state = PROBE_STEP(state);
    STORE(results, i, state);
}

GALLERY_LAUNCHER(work, p)
{
    return SIMT_LAUNCH(work, (p->blocks, SIMT_WARP_SIZE), p->steps, p->results);
}
