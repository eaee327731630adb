/* Races that fences, flags and locks decide. */
#include "harness.h"

#include <simt/kernel.h>

enum { NOBODY = -1, EVERYBODY = -2 };

/* Every block reads `scale` and writes a partial sum. The last to finish adds them up, overwrites
 * `scale` and resets the counter. One block may leave out its fence. */
static SIMT_KERNEL(last_block, (int *, scale), (volatile int *, partial), (unsigned *, tickets),
                   (int, forgetful), (bool, forgets_partial))
{
    SHARED(int, is_last, 1);
    bool fences = forgetful != EVERYBODY && forgetful != blockIdx.x;
    vint value = LOAD(scale, 0); /* here */
    __syncthreads();
    IF (threadIdx.x == 0) {
        if (fences || forgets_partial)
            STORE(partial, blockIdx.x, value); /* here */
        if (fences)
            __threadfence();
        STORE(is_last, 0, atomicInc(tickets, 0, gridDim.x) == gridDim.x - 1);
    }
    __syncthreads();
    IF (LOAD(is_last, 0)) {
        vint sum = {0};
        FOR (vint i = threadIdx.x, i < gridDim.x, i += blockDim.x) {
            SET(sum, sum + LOAD(partial, i)); /* here */
        }
        IF (threadIdx.x == 0) {
            STORE(tickets, 0, 0);
            if (!forgets_partial)
                STORE(scale, 0, sum); /* here */
        }
    }
}

static void run_last_block(int blocks, int forgetful, bool forgets_partial)
{
    int *scale = device_ints(1, 0);
    *scale = 3;
    SIMT_LAUNCH(last_block, (blocks, 64), scale, device_ints(blocks, 0),
                (unsigned *)device_ints(1, 0), forgetful, forgets_partial);
}

CASE(fences, last_block_finishes, "")
{
    run_last_block(2000, NOBODY, false);
}

CASE(fences, last_block_without_fences, "global-race")
{
    run_last_block(100, EVERYBODY, true);
}

CASE(fences, one_of_many_readers_is_not_published, "global-race")
{
    run_last_block(300, 137, false);
}

/* Every thread stores, and thread 0 publishes for all. */
enum publication { FENCE_THEN_BARRIER, BARRIER_THEN_FENCE, NO_BARRIER, BLOCK_FENCE, EARLY_FENCE };

static SIMT_KERNEL(publish_block, (int *, data), (int *, tickets), (enum publication, how))
{
    SHARED(int, ticket, 1);
    if (how == EARLY_FENCE)
        __threadfence();
    STORE(data, blockIdx.x * blockDim.x + threadIdx.x, 1); /* here */
    if (how == FENCE_THEN_BARRIER || how == NO_BARRIER)
        __threadfence();
    if (how != NO_BARRIER)
        __syncthreads();
    IF (threadIdx.x == 0) {
        if (how == BARRIER_THEN_FENCE)
            __threadfence();
        if (how == BLOCK_FENCE)
            __threadfence_block();
        STORE(ticket, 0, atomicAdd(tickets, 0, 1));
    }
    __syncthreads();
    IF (LOAD(ticket, 0) == gridDim.x - 1) {
        for (int b = 0; b < gridDim.x; b++)
            LOAD(data, b * blockDim.x + threadIdx.x); /* here */
    }
}

static void run_publish_block(enum publication how)
{
    SIMT_LAUNCH(publish_block, (20, 96), device_ints(20 * 96, 0), device_ints(1, 0), how);
}

CASE(fences, barrier_and_fence_in_either_order, "")
{
    run_publish_block(FENCE_THEN_BARRIER);
    run_publish_block(BARRIER_THEN_FENCE);
}

CASE(fences, flag_set_before_other_warps_have_stored, "global-race")
{
    run_publish_block(NO_BARRIER);
}

CASE(fences, block_fence_does_not_reach_other_blocks, "global-race")
{
    run_publish_block(BLOCK_FENCE);
}

CASE(fences, fence_before_the_store, "global-race")
{
    run_publish_block(EARLY_FENCE);
}

/* Each block waits for the one that started before it, and reads what the very first wrote. */
static SIMT_KERNEL(chain, (int *, sums), (volatile int *, ready), (int *, started), (bool, fences))
{
    vint b = atomicAdd(started, 0, 1), sum = splat(1);
    IF (b > 0) {
        WHILE (LOAD(ready, b - 1) == 0) {
        }
        if (sums)
            SET(sum, LOAD(sums, b - 1) + LOAD(sums, 0)); /* here */
    }
    if (sums)
        STORE(sums, b, sum); /* here */
    if (fences)
        __threadfence();
    STORE(ready, b, 1);
}

CASE(flags, chain_of_blocks, "")
{
    enum { blocks = 200 };
    int *sums = device_ints(blocks, 0);
    SIMT_LAUNCH(chain, (blocks, 1), sums, device_ints(blocks, 0), device_ints(1, 0), true);
    require(simt_synchronize() == SIMT_OK && sums[blocks - 1] == blocks);
}

CASE(flags, chain_without_fences, "global-race")
{
    SIMT_LAUNCH(chain, (9, 1), device_ints(9, 0), device_ints(9, 0), device_ints(1, 0), false);
}

CASE(flags, flag_that_guards_no_data_needs_no_fence, "")
{
    SIMT_LAUNCH(chain, (9, 1), NULL, device_ints(9, 0), device_ints(1, 0), false);
}

static SIMT_KERNEL(between_warps, (bool, fences))
{
    SHARED(int, box, 2);
    volatile int *flag = box + 1;
    IF (threadIdx.x < 2) {
        STORE(box, threadIdx.x, 0);
    }
    __syncthreads();
    if (warpIdx == 0) {
        WHILE (LOAD(flag, 0) == 0) {
        }
        LOAD(box, 0); /* here */
    }
    IF (threadIdx.x == 40) {
        STORE(box, 0, 7); /* here */
        if (fences)
            __threadfence_block();
        STORE(flag, 0, 1);
    }
}

CASE(flags, warp_waits_for_a_later_warp, "")
{
    SIMT_LAUNCH(between_warps, (2, 64), true);
}

CASE(flags, shared_flag_without_a_fence, "shared-race")
{
    SIMT_LAUNCH(between_warps, (2, 64), false);
}

static SIMT_KERNEL(relay, (volatile int *, flags), (int, awaited))
{
    WHILE (LOAD(flags, awaited) == 0) {
    }
    STORE(flags, awaited + 1, 1);
}

CASE(flags, launch_waits_for_another_stream_and_the_host, "")
{
    volatile int *flags = device_ints(3, 0);
    simt_stream *streams[2];
    simt_set_workers(2);
    for (int i = 0; i < 2; i++) {
        simt_stream_create(&streams[i], SIMT_STREAM_NON_BLOCKING);
        SIMT_LAUNCH(relay, (1, 1, 0, streams[i]), flags, 1 - i);
    }
    flags[0] = 1;
    require(simt_synchronize() == SIMT_OK && flags[2] == 1);
}

static SIMT_KERNEL(locked_add, (int *, locks), (int *, total), (int, lock_count), (bool, fences))
{
    int *lock = locks + blockIdx.x % lock_count;
    vint done = {0};
    WHILE (done == 0) {
        IF (atomicCAS(lock, 0, 0, 1) == 0) {
            STORE(total, 0, LOAD(total, 0) + 1); /* here */
            if (fences)
                __threadfence();
            atomicExch(lock, 0, 0);
            SET(done, 1);
        }
    }
}

CASE(locks, unlock_inside_the_loop, "")
{
    int *total = device_ints(1, 0);
    SIMT_LAUNCH(locked_add, (12, 64), device_ints(1, 0), total, 1, true);
    require(simt_synchronize() == SIMT_OK && *total == 12 * 64);
}

CASE(locks, unlock_without_a_fence, "global-race")
{
    SIMT_LAUNCH(locked_add, (4, 1), device_ints(1, 0), device_ints(1, 0), 1, false);
}

CASE(locks, different_locks_for_one_total, "global-race")
{
    SIMT_LAUNCH(locked_add, (4, 1), device_ints(2, 0), device_ints(1, 0), 2, true);
}

static SIMT_KERNEL(spin_then_add, (int *, lock), (int *, total))
{
    WHILE (atomicCAS(lock, 0, 0, 1) != 0) { /* here */
    }
    STORE(total, 0, LOAD(total, 0) + 1);
    __threadfence();
    atomicExch(lock, 0, 0);
}

CASE(locks, one_lane_of_each_block_spins, "")
{
    SIMT_LAUNCH(spin_then_add, (500, 1), device_ints(1, 0), device_ints(1, 0));
}

CASE(locks, lanes_of_one_warp_spin, "warp-deadlock")
{
    SIMT_LAUNCH(spin_then_add, (3, 64), device_ints(1, 0), device_ints(1, 0));
}
