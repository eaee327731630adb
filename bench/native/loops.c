/* Plain loops for the compiler to vectorise, as a measure of what the memory can deliver. Blocks of
 * one thread put them on the same workers as the kernels. */
#include <simt/kernel.h>

#include "gallery.h"
#include "reduction/arguments.h"
#include "saxpy/arguments.h"

enum { SHARE = 65536 };

static SIMT_KERNEL(saxpy_loop, (int, n), (float, a), (const float *, x), (float *, y))
{
    int end = gallery_min(n, (blockIdx.x + 1) * SHARE);
#pragma omp simd
    for (int i = blockIdx.x * SHARE; i < end; i++)
        y[i] = a * x[i] + y[i];
}

GALLERY_LAUNCHER(saxpy, p)
{
    return SIMT_LAUNCH(saxpy_loop, (gallery_blocks(p->n, SHARE), 1), p->n, p->a, p->x, p->y);
}

static SIMT_KERNEL(reduction_loop, (int, n), (const unsigned *, values), (unsigned *, total))
{
    int end = gallery_min(n, (blockIdx.x + 1) * SHARE);
    unsigned sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = blockIdx.x * SHARE; i < end; i++)
        sum += values[i];
    atomicAdd(total, 0, sum);
}

GALLERY_LAUNCHER(reduction, p)
{
    *p->total = 0;
    return SIMT_LAUNCH(reduction_loop, (gallery_blocks(p->n, SHARE), 1), p->n, p->values, p->total);
}
