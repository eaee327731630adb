/* A prefix scan, and its classic use. A value that is kept belongs after all those kept before it,
 * and a scan of ones and zeros counts them. Blocks cannot wait for one another, so it takes three
 * launches: count within each block, scan those counts, then scan within each block and scatter. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum { BLOCK = COMPACTION_BLOCK, WARPS = BLOCK / 32 };

/* Each lane gets the sum of its value and those of the lanes below. */
SIMT_DEVICE vint warp_scan(SIMT_WARP, vint value)
{
    for (int offset = 1; offset < 32; offset *= 2) {
        vint below = __shfl_up_sync(0xffffffff, value, offset);
        IF (laneIdx >= offset) {
            SET(value, value + below);
        }
    }
    return value;
}

/* Each thread gets the sum of the values before its own. `warp_sums` keeps the sum of each warp. */
SIMT_DEVICE vint block_scan(SIMT_WARP, vint value, int *warp_sums)
{
    vint inclusive = warp_scan(WARP, value);
    IF (laneIdx == 31) {
        STORE(warp_sums, warpIdx, inclusive);
    }
    __syncthreads();
    for (int warp = 0; warp < warpIdx; warp++)
        inclusive += LOAD(warp_sums, warp);
    return inclusive - value;
}

SIMT_DEVICE vint load_or_zero(SIMT_WARP, const int *values, vint i, int n)
{
    vint value = splat(0);
    IF (i < n) {
        SET(value, LOAD(values, i));
    }
    return value;
}

static SIMT_KERNEL(compaction_count, (int, n), (const int *, values), (int *, counts))
{
    vint value = load_or_zero(WARP, values, blockIdx.x * BLOCK + threadIdx.x, n);
    int count = __syncthreads_count(value > 0);
    IF (threadIdx.x == 0) {
        STORE(counts, blockIdx.x, count);
    }
}

/* One block turns the counts into offsets, carrying the total from each stretch to the next. */
static SIMT_KERNEL(compaction_scan, (int, n), (int *, counts), (int *, total))
{
    SHARED(int, warp_sums, WARPS);
    vint carry = splat(0);
    for (int first = 0; first < n; first += BLOCK) {
        vint i = first + threadIdx.x;
        vint before = block_scan(WARP, load_or_zero(WARP, counts, i, n), warp_sums);
        IF (i < n) {
            STORE(counts, i, carry + before);
        }
        for (int warp = 0; warp < WARPS; warp++)
            carry += LOAD(warp_sums, warp);
        __syncthreads();
    }
    IF (threadIdx.x == 0) {
        STORE(total, 0, carry);
    }
}

static SIMT_KERNEL(compaction_scatter, (int, n), (const int *, values), (const int *, offsets),
                   (int *, kept))
{
    SHARED(int, warp_sums, WARPS);
    vint value = load_or_zero(WARP, values, blockIdx.x * BLOCK + threadIdx.x, n);
    vint before = block_scan(WARP, select(value > 0, 1, 0), warp_sums);
    IF (value > 0) {
        STORE(kept, LOAD(offsets, blockIdx.x) + before, value);
    }
}

GALLERY_LAUNCHER(compaction, p)
{
    int blocks = gallery_blocks(p->n, BLOCK);
    simt_status status =
        SIMT_LAUNCH(compaction_count, (blocks, BLOCK), p->n, p->values, p->offsets);
    if (status == SIMT_OK)
        status = SIMT_LAUNCH(compaction_scan, (1, BLOCK), blocks, p->offsets, p->kept_count);
    if (status == SIMT_OK)
        status =
            SIMT_LAUNCH(compaction_scatter, (blocks, BLOCK), p->n, p->values, p->offsets, p->kept);
    return status;
}
