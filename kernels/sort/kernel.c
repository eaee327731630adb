/* A sorting network (arguments.h describes it) on three levels of the machine. Keys in one warp
 * meet by shuffle, keys in one block through shared memory, and keys further apart in global
 * memory, with a launch for each step because only the end of a launch is a barrier for the whole
 * grid. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

#include <limits.h>

enum { BLOCK = 512 };

/* One step within the block. The thread whose `upper` bit is set keeps the larger key. */
SIMT_DEVICE vint meet(SIMT_WARP, vint key, int pattern, int upper, int *exchange)
{
    vint other;
    if (pattern < warpSize) {
        other = __shfl_xor_sync(0xffffffff, key, pattern);
    } else {
        STORE(exchange, threadIdx.x, key);
        __syncthreads();
        other = LOAD(exchange, threadIdx.x ^ pattern);
        __syncthreads();
    }
    return select((threadIdx.x & upper) != 0, max(key, other), min(key, other));
}

SIMT_DEVICE vint finish_merge(SIMT_WARP, vint key, int distance, int *exchange)
{
    for (; distance > 0; distance /= 2)
        key = meet(WARP, key, distance, distance, exchange);
    return key;
}

/* Sorts each block's keys from scratch, or else ends a merge whose longer steps are done. */
static SIMT_KERNEL(sort_near, (int, n), (const int *, in), (int *, out), (bool, from_scratch))
{
    SHARED(int, exchange, BLOCK);
    vint i = blockIdx.x * BLOCK + threadIdx.x;
    vint key = splat(INT_MAX);
    IF (i < n) {
        SET(key, LOAD(in, i));
    }

    if (from_scratch) {
        for (int run = 1; run < BLOCK; run *= 2) {
            key = meet(WARP, key, 2 * run - 1, run, exchange);
            key = finish_merge(WARP, key, run / 2, exchange);
        }
    } else {
        key = finish_merge(WARP, key, BLOCK / 2, exchange);
    }

    IF (i < n) {
        STORE(out, i, key);
    }
}

/* One step between blocks, with a thread for each pair. */
static SIMT_KERNEL(sort_far, (int, n), (int *, keys), (int, pattern), (int, upper))
{
    vint pair = blockIdx.x * BLOCK + threadIdx.x;
    vint low = 2 * pair - (pair & (upper - 1));
    vint high = low ^ pattern;
    IF (high < n) {
        vint a = LOAD(keys, low);
        vint b = LOAD(keys, high);
        STORE(keys, low, min(a, b));
        STORE(keys, high, max(a, b));
    }
}

static simt_status launch_far(const struct sort_arguments *p, int pattern, int upper)
{
    int pairs = gallery_blocks(p->n, 2 * upper) * upper;
    return SIMT_LAUNCH(sort_far, (pairs / BLOCK, BLOCK), p->n, p->sorted, pattern, upper);
}

GALLERY_LAUNCHER(sort, p)
{
    int blocks = gallery_blocks(p->n, BLOCK);
    simt_status status = SIMT_LAUNCH(sort_near, (blocks, BLOCK), p->n, p->keys, p->sorted, true);
    for (int run = BLOCK; run < p->n && status == SIMT_OK; run *= 2) {
        status = launch_far(p, 2 * run - 1, run);
        for (int distance = run / 2; distance >= BLOCK && status == SIMT_OK; distance /= 2)
            status = launch_far(p, distance, distance);
        if (status == SIMT_OK)
            status = SIMT_LAUNCH(sort_near, (blocks, BLOCK), p->n, p->sorted, p->sorted, false);
    }
    return status;
}
