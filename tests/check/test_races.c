/* Races that barriers and __syncwarp decide. */
#include "harness.h"

#include <simt/kernel.h>

#include <stdlib.h>

/* One thread writes and another reads, with or without a barrier between them. */
static SIMT_KERNEL(hand_over, (int *, global), (int, writer), (int, reader), (bool, waits))
{
    SHARED(int, box, 1);
    int *place = global ? global : box;
    IF (threadIdx.x == 0) {
        STORE(place, 0, 0);
    }
    __syncthreads();
    IF (threadIdx.x == writer) {
        STORE(place, 0, 1); /* here */
    }
    if (waits)
        __syncthreads();
    IF (threadIdx.x == reader) {
        LOAD(place, 0); /* here */
    }
}

CASE(warps, writer_happens_to_run_first, "shared-race")
{
    SIMT_LAUNCH(hand_over, (1, 128), NULL, 3, 100, false);
}

CASE(warps, reader_happens_to_run_first, "shared-race")
{
    SIMT_LAUNCH(hand_over, (1, 128), NULL, 100, 3, false);
}

CASE(warps, barrier_orders_shared_memory, "")
{
    SIMT_LAUNCH(hand_over, (4, 128), NULL, 100, 3, true);
}

CASE(warps, race_in_plain_static_memory, "global-race")
{
    static int word;
    SIMT_LAUNCH(hand_over, (1, 128), &word, 3, 100, false);
}

CASE(warps, barrier_orders_global_memory, "")
{
    SIMT_LAUNCH(hand_over, (1, 128), device_ints(1, 0), 3, 100, true);
}

Test(warps, finding_names_both_accesses)
{
    expect_text(writer_happens_to_run_first, "data race between warps on box[0] in shared memory",
                "test_races.c:", "read by thread 100 of block 0",
                ": note: written by thread 3 of block 0", "__syncthreads()", NULL);
}

static SIMT_KERNEL(increment, (int *, word), (bool, is_atomic))
{
    if (is_atomic) {
        atomicAdd(word, 0, 1);
        return;
    }
    vint value = LOAD(word, 0); /* here */
    __syncthreads();
    STORE(word, 0, value + 1); /* here */
}

CASE(blocks, barrier_trusted_across_blocks, "global-race")
{
    SIMT_LAUNCH(increment, (2, 1), device_ints(1, 0), false);
}

Test(blocks, finding_names_both_blocks)
{
    expect_text(barrier_trusted_across_blocks, "between blocks on word[0]", "of block 0",
                "of block 1", NULL);
}

CASE(blocks, atomic_in_its_place, "")
{
    SIMT_LAUNCH(increment, (2, 1), device_ints(1, 0), true);
}

CASE(blocks, launches_in_its_place, "")
{
    int *word = device_ints(1, 0);
    SIMT_LAUNCH(increment, (1, 1), word, false);
    SIMT_LAUNCH(increment, (1, 1), word, false);
}

CASE(blocks, race_in_malloc_memory, "global-race")
{
    int *word = calloc(1, sizeof *word);
    SIMT_LAUNCH(increment, (2, 1), word, false);
    simt_synchronize();
    free(word);
}

/* All blocks read or add to a word. Then one of them, its own accesses behind it, does more. */
static SIMT_KERNEL(crowd, (int *, word), (int, chosen), (bool, adds))
{
    if (adds)
        atomicAdd(word, 0, 1); /* here */
    else
        LOAD(word, 0); /* here */
    __syncthreads();
    IF ((threadIdx.x == 0) & (blockIdx.x == chosen)) {
        if (adds)
            LOAD(word, 0); /* here */
        else
            STORE(word, 0, 1); /* here */
    }
}

CASE(blocks, last_of_many_readers_writes, "global-race")
{
    SIMT_LAUNCH(crowd, (100, 96), device_ints(1, 0), 99, false);
}

CASE(blocks, first_of_many_readers_writes, "global-race")
{
    SIMT_LAUNCH(crowd, (100, 96), device_ints(1, 0), 0, false);
}

CASE(blocks, last_of_many_adders_reads, "global-race")
{
    SIMT_LAUNCH(crowd, (100, 96), device_ints(1, 0), 99, true);
}

CASE(blocks, only_readers_or_only_adders, "")
{
    SIMT_LAUNCH(crowd, (100, 96), device_ints(1, 0), -1, false);
    SIMT_LAUNCH(crowd, (100, 96), device_ints(1, 0), -1, true);
}

static SIMT_KERNEL(mark, (char *, bytes), (int, by_block), (int, by_thread), (int, spread))
{
    vint thread = threadIdx.x * gridDim.x + blockIdx.x;
    STORE(bytes, thread * spread, 1 + blockIdx.x * by_block + threadIdx.x * by_thread); /* here */
}

CASE(stores, all_of_the_same_value, "")
{
    SIMT_LAUNCH(mark, (50, 64), simt_malloc(1), 0, 0, 0);
}

CASE(stores, of_different_values, "global-race")
{
    SIMT_LAUNCH(mark, (50, 64), simt_malloc(1), 1, 0, 0);
}

CASE(stores, by_the_lanes_of_one_warp, "warp-hazard")
{
    SIMT_LAUNCH(mark, (1, 32), simt_malloc(1), 0, 1, 0);
}

CASE(stores, to_neighbouring_bytes, "")
{
    SIMT_LAUNCH(mark, (3, 64), simt_malloc(3 * 64), 1, 1, 1);
}

static SIMT_KERNEL(fold, (int *, out), (bool, syncs))
{
    SHARED(int, values, 64);
    volatile int *v = values;
    vint t = threadIdx.x;
    STORE(v, t, 100 - t);
    STORE(v, t + 32, 68 - t);
    __syncthreads();
    for (int offset = 32; offset > 0; offset /= 2) {
        vint least = min(LOAD(v, t), LOAD(v, t + offset)); /* here */
        if (syncs)
            __syncwarp();
        STORE(v, t, least); /* here */
        if (syncs)
            __syncwarp();
    }
    IF (t == 0) {
        STORE(out, 0, LOAD(v, 0));
    }
}

static void run_fold(bool syncs)
{
    int *out = device_ints(1, 0);
    SIMT_LAUNCH(fold, (1, 32), out, syncs);
    require(simt_synchronize() == SIMT_OK && *out == 37);
}

CASE(lanes, reduction_that_relies_on_lockstep, "warp-hazard")
{
    run_fold(false);
}

CASE(lanes, reduction_with_syncwarp, "")
{
    run_fold(true);
}

static SIMT_KERNEL(halves, (int, partner))
{
    SHARED(int, values, 32);
    STORE(values, laneIdx, laneIdx); /* here */
    IF (laneIdx < 16) {
        __syncwarp(0x0000ffff);
    }
    ELSE
    {
        __syncwarp(0xffff0000);
    }
    LOAD(values, laneIdx ^ partner); /* here */
}

CASE(lanes, syncwarp_orders_its_mask, "")
{
    SIMT_LAUNCH(halves, (1, 32), 15);
}

CASE(lanes, syncwarp_orders_no_other_lane, "warp-hazard")
{
    SIMT_LAUNCH(halves, (1, 32), 16);
}

static SIMT_KERNEL(reverse, (int *, out))
{
    SHARED(int, tile, 64);
    STORE(tile, threadIdx.x, 1);                           /* here */
    STORE(out, threadIdx.x, LOAD(tile, 63 - threadIdx.x)); /* here */
}

CASE(warps, missing_barrier_is_not_also_an_uninitialized_read, "shared-race")
{
    SIMT_LAUNCH(reverse, (1, 64), device_ints(64, 0));
}

static SIMT_KERNEL(volatile_data, (int *, out))
{
    SHARED(int, values, 64);
    volatile int *v = values;
    STORE(v, threadIdx.x, 0);
    __syncthreads();
    STORE(v, threadIdx.x, 1);                           /* here */
    STORE(out, threadIdx.x, LOAD(v, 63 - threadIdx.x)); /* here */
}

CASE(warps, volatile_is_no_barrier, "shared-race")
{
    SIMT_LAUNCH(volatile_data, (1, 64), device_ints(64, 0));
}

static SIMT_KERNEL(claim, (int *, owner), (bool, is_volatile))
{
    vint seen = is_volatile ? LOAD((volatile int *)owner, 0) : LOAD(owner, 0);
    IF (seen == 0) {
        atomicCAS(owner, 0, 0, blockIdx.x + 1);
    }
}

static void plain_look_before_atomic(void)
{
    SIMT_LAUNCH(claim, (2, 1), device_ints(1, 0), false);
}

Test(advice, load_beside_an_atomic_may_be_volatile)
{
    expect_text(plain_look_before_atomic, "[global-race]", "LOAD through a volatile pointer", NULL);
}

CASE(advice, volatile_look_before_atomic, "")
{
    SIMT_LAUNCH(claim, (2, 1), device_ints(1, 0), true);
}
