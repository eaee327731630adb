/* A sparse matrix times a vector, with a warp for each row. A thread for each row would scatter
 * every access; this way the entries are read in order, and only x is a true gather. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum { WARPS = 8 };

static SIMT_KERNEL(spmv, (struct spmv_arguments, p))
{
    int row = blockIdx.x * WARPS + warpIdx;
    if (row >= p.rows)
        return;

    vint end = LOAD(p.starts, row + 1);
    vfloat sum = splat(0.0f);
    FOR (vint k = LOAD(p.starts, row) + laneIdx, k < end, k += warpSize) {
        SET(sum, sum + LOAD(p.entries, k) * LOAD(p.x, LOAD(p.columns, k)));
    }
    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, offset);
    IF (laneIdx == 0) {
        STORE(p.y, row, sum);
    }
}

GALLERY_LAUNCHER(spmv, p)
{
    return SIMT_LAUNCH(spmv, (gallery_blocks(p->rows, WARPS), WARPS * 32), *p);
}
