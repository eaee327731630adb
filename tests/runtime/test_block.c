#include "support.h"

#include <simt/kernel.h>

#include <fenv.h>

enum { BLOCKS = 19 };

static int out[BLOCKS * 1024];

static SIMT_KERNEL(rotate, (int, rounds), (int *, result))
{
    SHARED(int, ring, 1024);
    vint value = threadIdx.x + blockIdx.x * 1000;
    for (int round = 0; round < rounds; round++) {
        STORE(ring, threadIdx.x, value);
        __syncthreads();
        value = LOAD(ring, (threadIdx.x + 37) % blockDim.x);
        __syncthreads();
    }
    STORE(result, blockIdx.x * blockDim.x + threadIdx.x, value);
}

Test(block, barriers_order_shared_memory)
{
    static const int sizes[] = {1, 32, 33, 256, 1000, 1024, 64};
    FOR_EACH_POOL (workers) {
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            int size = sizes[i];
            assert_ok(SIMT_LAUNCH(rotate, (BLOCKS, size), 5, out));
            assert_ok(simt_synchronize());
            for (int n = 0; n < BLOCKS * size; n++)
                cr_assert_eq(out[n], (n % size + 5 * 37) % size + n / size * 1000);
        }
    }
}

static SIMT_KERNEL(reverse_but_first, (int *, result))
{
    SHARED(int, staged, 64);
    if (blockIdx.x == 0)
        return;
    STORE(staged, threadIdx.x, threadIdx.x);
    __syncthreads();
    STORE(result, blockIdx.x * 64 + threadIdx.x, LOAD(staged, 63 - threadIdx.x));
}

Test(block, a_first_block_without_barriers_says_nothing_of_the_rest)
{
    FOR_EACH_POOL (workers) {
        memset(out, 0, sizeof out);
        assert_ok(SIMT_LAUNCH(reverse_but_first, (4, 64), out));
        assert_ok(simt_synchronize());
        for (int n = 0; n < 256; n++)
            cr_assert_eq(out[n], n < 64 ? 0 : 63 - n % 64);
    }
}

static int barriers_of(int block, int warp)
{
    return (int)((unsigned)(block * 32 + warp) * 2654435761U >> 29) % 5;
}

/* After each barrier, a warp notes how many warps had reached it. */
static SIMT_KERNEL(leave_early, (int *, arrivals), (int *, seen))
{
    for (int n = 0; n < barriers_of(blockIdx.x, warpIdx); n++) {
        arrivals[blockIdx.x * 4 + n]++;
        __syncthreads();
        seen[(blockIdx.x * 32 + warpIdx) * 4 + n] = arrivals[blockIdx.x * 4 + n];
    }
}

Test(block, exited_warps_hold_up_no_barrier)
{
    FOR_EACH_POOL (workers) {
        for (int warps = 1; warps <= 32; warps++) {
            int arrivals[BLOCKS * 4] = {0};
            memset(out, 0, sizeof out);
            assert_ok(SIMT_LAUNCH(leave_early, (BLOCKS, warps * 32), arrivals, out));
            assert_ok(simt_synchronize());
            for (int i = 0; i < BLOCKS * 4; i++) {
                int block = i / 4, n = i % 4, expected = 0;
                for (int warp = 0; warp < warps; warp++)
                    expected += n < barriers_of(block, warp);
                for (int warp = 0; warp < warps; warp++)
                    cr_assert_eq(out[(block * 32 + warp) * 4 + n],
                                 n < barriers_of(block, warp) ? expected : 0);
            }
        }
    }
}

static SIMT_KERNEL(note_stack, (bool, with_barrier), (void **, frames))
{
    if (with_barrier)
        __syncthreads();
    frames[warpIdx] = __builtin_frame_address(0);
}

Test(block, warps_get_their_own_stacks_only_at_a_barrier)
{
    void *frames[32];
    for (int with_barrier = 0; with_barrier < 2; with_barrier++) {
        assert_ok(SIMT_LAUNCH(note_stack, (1, 1024), with_barrier, frames));
        assert_ok(simt_synchronize());
        for (int warp = 1; warp < 32; warp++)
            cr_assert_eq(frames[warp] != frames[warp - 1], with_barrier);
    }
}

/* The last warp goes first, and each waits for the one after it. */
static SIMT_KERNEL(count_down, (int *, result))
{
    SHARED(int, turn, 1);
    int warps = blockDim.x / warpSize;
    STORE(turn, 0, warps - 1);
    __syncthreads();
    WHILE (LOAD((volatile int *)turn, 0) != warpIdx) {
    }
    STORE(turn, 0, warpIdx - 1);
    __syncthreads();
    STORE(result, blockIdx.x * blockDim.x + threadIdx.x, LOAD(turn, 0));
}

static SIMT_KERNEL(wait_for_last_warp, (volatile int *, flags))
{
    if (warpIdx == blockDim.x / warpSize - 1)
        STORE(flags, blockIdx.x, 1);
    WHILE (LOAD(flags, blockIdx.x) == 0) {
    }
}

Test(block, a_warp_may_spin_on_another_of_its_block)
{
    FOR_EACH_POOL (workers) {
        memset(out, 0, sizeof out);
        assert_ok(SIMT_LAUNCH(wait_for_last_warp, (BLOCKS, 1024), out));
        assert_ok(simt_synchronize());
        cr_assert_eq(out[BLOCKS - 1], 1);
        assert_ok(SIMT_LAUNCH(count_down, (3, 1024), out));
        assert_ok(simt_synchronize());
        for (int n = 0; n < 3 * 1024; n++)
            cr_assert_eq(out[n], -1);
    }
}

static SIMT_KERNEL(add, (float, a), (float, b), (float *, sum))
{
    STORE(sum, 0, a + b);
}

Test(block, rounds_to_nearest_whatever_the_host_does)
{
    float sum;
    fesetround(FE_UPWARD);
    assert_ok(SIMT_LAUNCH(add, (1, 1), 1.0f, 0x1p-30f, &sum));
    assert_ok(simt_synchronize());
    cr_assert_eq(sum, 1.0f);
}
