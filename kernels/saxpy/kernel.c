/* The first kernel: one thread per element. The grid is rounded up to whole blocks, so the threads
 * past the end must do nothing. Neighbouring threads touch neighbouring elements, which a GPU
 * coalesces and a CPU does with plain vector loads. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

static SIMT_KERNEL(saxpy, (int, n), (float, a), (const float *, x), (float *, y))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    IF (i < n) {
        STORE(y, i, a * LOAD(x, i) + LOAD(y, i));
    }
}

GALLERY_LAUNCHER(saxpy, p)
{
    return SIMT_LAUNCH(saxpy, (gallery_blocks(p->n, 256), 256), p->n, p->a, p->x, p->y);
}
