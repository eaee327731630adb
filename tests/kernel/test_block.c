/* What the warps of a block do together: shared memory, barriers, and waiting for one another. */
#include "harness.h"

static const int sizes[] = {1, 31, 32, 33, 64, 100, 256, 1024};
enum { BLOCKS = 5 };

static int out[BLOCKS * 1024];

static __attribute__((noinline)) vint from_mirror(SIMT_WARP, int *cells, vint value)
{
    STORE(cells, threadIdx.x, value);
    __syncthreads();
    value = LOAD(cells, blockDim.x - 1 - threadIdx.x);
    __syncthreads();
    return value;
}

SIMT_DEVICE int *scratch(SIMT_WARP)
{
    SHARED(int, cells, 1024);
    return cells;
}

/* Block 0 reaches no barrier. Each array must keep its values while the others are used. */
static SIMT_KERNEL(mirror, (int *, result))
{
    SHARED(char, odd, 3);
    SHARED(int, fixed, 1024);
    SHARED_DYNAMIC(int, given);
    if (blockIdx.x == 0)
        RETURN;
    int *const arrays[] = {fixed, given, scratch(WARP)};
    odd[2] = 77;
    vint value = threadIdx.x + 10000 * blockIdx.x;
    for (int i = 0; i < 3; i++)
        value = from_mirror(WARP, arrays[i], value) + 1;
    int last = blockDim.x - 1, first = 10000 * blockIdx.x;
    CHECK(fixed[0] == first && given[0] == first + last + 1 && odd[2] == 77);
    CHECK((uintptr_t)fixed % 16 == 0 && (uintptr_t)given % 16 == 0);
    STORE(result, blockIdx.x * blockDim.x + threadIdx.x, value);
}

Test(block, shared_arrays_are_apart_and_barriers_order_them)
{
    for (int s = 0; s < COUNT_OF(sizes); s++) {
        int n = sizes[s];
        RUN(mirror, (BLOCKS, n, n * sizeof(int)), out);
        for (int i = n; i < BLOCKS * n; i++)
            CHECK(out[i] == i / n * 10000 + n - 1 - i % n + 3, "thread %d, blocks of %d", i, n);
    }
}

/* Threads from `staying` on exit first: whole warps, and part of one. */
static SIMT_KERNEL(poll, (int, staying))
{
    IF (threadIdx.x >= staying) {
        RETURN;
    }
    for (int ayes = 0; ayes <= staying; ayes += ayes < 2 || ayes > staying - 40 ? 1 : 37) {
        CHECK(__syncthreads_count(threadIdx.x < ayes) == ayes, "%d of %d", ayes, staying);
        CHECK(!__syncthreads_and(threadIdx.x < ayes) == (ayes < staying));
        CHECK(!__syncthreads_or(staying - threadIdx.x <= ayes) == (ayes == 0));
    }
    atomicAdd(out, 0, 1);
}

Test(block, barriers_count_the_threads_that_have_not_exited)
{
    for (int s = 0; s < COUNT_OF(sizes); s++) {
        out[0] = 0;
        RUN(poll, (2, sizes[s]), sizes[s]);
        RUN(poll, (2, sizes[s]), sizes[s] / 3);
        CHECK(out[0] == 2 * (sizes[s] + sizes[s] / 3));
    }
}

/* The last warp goes first, and each of the others spins until the one after it has had its turn.
 */
static SIMT_KERNEL(relay, (int *, turns), (bool, by_atomic), (int *, order))
{
    int warps = blockDim.x / warpSize, mine = warps - 1 - warpIdx;
    int *turn = &turns[blockIdx.x];
    IF (laneIdx == 0) {
        WHILE ((by_atomic ? atomicAdd(turn, 0, 0) : LOAD((volatile int *)turn, 0)) != mine) {
        }
        order[blockIdx.x * warps + *turn] = warpIdx;
        __threadfence_block();
        atomicAdd(turn, 0, 1);
    }
}

Test(block, a_warp_may_spin_on_a_later_one)
{
    for (int by_atomic = 0; by_atomic < 2; by_atomic++) {
        int turns[BLOCKS] = {0}, order[BLOCKS * 8] = {0};
        RUN(relay, (BLOCKS, 256), turns, by_atomic, order);
        for (int i = 0; i < BLOCKS * 8; i++)
            CHECK(order[i] == 7 - i % 8 && turns[i / 8] == 8);
    }
}
