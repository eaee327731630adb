/* Kernels whose warps the optimizer plugin reorders: in sweeps across blocks, and in lockstep
 * through strided loops. They must be right without the plugin too. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

enum { FIELDS = 3 };

static SIMT_KERNEL(sign_in, (int, width), (int *, out))
{
    vint x = blockIdx.x * blockDim.x + threadIdx.x;
    vint row = (blockIdx.y * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y;
    IF (x >= width) {
        RETURN;
    }
    int cells = width * gridDim.y * blockDim.y * blockDim.z;
    vint i = row * width + x;
    STORE(out, i, LOAD(out, i) + 1);
    STORE(out, cells + i, 1000 * blockIdx.x + threadIdx.x);
    STORE(out, 2 * cells + i, warpIdx);
}

static void check_sign_in(simt_dim block, int width)
{
    int across = (int)block.x, rows = (int)(block.y * block.z), cells = width * 2 * rows;
    int *out = calloc((size_t)FIELDS * cells, sizeof *out);
    RUN(sign_in, (SIMT_DIM((width + across - 1) / across, 2), block), width, out);
    for (int i = 0; i < cells; i++) {
        int x = i % width, thread = i / width % rows * across + x % across;
        CHECK(out[i] == 1 && out[cells + i] == 1000 * (x / across) + x % across &&
                  out[2 * cells + i] == thread / 32,
              "cell %d of width %d, blocks %d wide", i, width, across);
    }
    free(out);
}

Test(warp_order, a_sweep_runs_each_thread_once_under_its_own_name)
{
    static const simt_dim blocks[] = {{32, 1, 1}, {96, 1, 1}, {1024, 1, 1}, {32, 3, 2},
                                      {64, 4, 1}, {16, 2, 1}, {16, 4, 3},   {8, 8, 1}};
    /* Less than a block, and more than a sweep or a worker's batch. */
    static const int widths[] = {5, 100, 2048, 9001};
    for (int workers = 1; workers <= 3; workers++) {
        cr_assert(simt_set_workers(workers) == SIMT_OK);
        for (int trial = 0; trial < COUNT_OF(blocks) * COUNT_OF(widths); trial++)
            check_sign_in(blocks[trial % COUNT_OF(blocks)], widths[trial / COUNT_OF(blocks)]);
    }
}

static SIMT_KERNEL(read_rows, (int, pitch), (const int *, in), (int *, out))
{
    vint x = blockIdx.x * blockDim.x + threadIdx.x;
    STORE(out, x, LOAD(in, threadIdx.y * pitch + x));
}

Test(warp_order, a_fault_in_a_sweep_names_its_block)
{
    enum { PITCH = 320 };
    int out[PITCH];
    const int *in = before_guard_page((PITCH + 7 * 32) * sizeof(int));
    cr_assert(simt_set_workers(1) == SIMT_OK);
    cr_assert(SIMT_LAUNCH(read_rows, (8, SIMT_DIM(32, 2)), PITCH, in, out) == SIMT_OK);
    cr_assert(simt_synchronize() != SIMT_OK);
    cr_assert(strstr(simt_last_error_message(), "block (7, 0, 0)"), "%s",
              simt_last_error_message());
}

enum { THREADS = 128, MOST = 40 * THREADS, ROUNDS = 20 };

static unsigned hashed(const unsigned *in, int first, int end, int stride)
{
    unsigned hash = 1;
    for (int i = first; i < end; i += stride)
        hash = hash * 31 + in[i];
    return hash;
}

static SIMT_KERNEL(stride_over_grid, (int, n), (const unsigned *, in), (unsigned *, out))
{
    vint own = blockIdx.x * blockDim.x + threadIdx.x;
    vuint hash = splat(1U);
    FOR (vint i = own, i < n, i += gridDim.x * blockDim.x) {
        SET(hash, hash * 31 + LOAD(in, i));
    }
    STORE(out, own, hash);
}

static SIMT_KERNEL(stride_by_hand, (int, n), (const unsigned *, in), (unsigned *, out))
{
    vint i = threadIdx.x;
    vuint hash = splat(1U);
    WHILE (i < n) {
        SET(hash, hash * 31 + LOAD(in, i));
        SET(i, i + blockDim.x);
    }
    STORE(out, threadIdx.x, hash + to_uint(i));
}

/* Some warps exit, and the others reach the barrier after unequal numbers of turns. */
static SIMT_KERNEL(stride_then_swap, (int, n), (const unsigned *, in), (unsigned *, out))
{
    SHARED(unsigned, hashes, THREADS);
    if (warpIdx == 0)
        return;
    vuint hash = splat(1U);
    FOR (vint i = threadIdx.x, i < n * warpIdx / 3, i += THREADS) {
        SET(hash, hash * 31 + LOAD(in, i));
    }
    STORE(hashes, threadIdx.x, hash);
    __syncthreads();
    STORE(out, threadIdx.x, LOAD(hashes, THREADS + 31 - threadIdx.x));
}

static SIMT_KERNEL(stride_counted, (int, n), (const unsigned *, in), (unsigned *, out))
{
    vuint hash = splat(1U);
    for (int k = 0; k < ROUNDS; k++) {
        IF (k * THREADS + threadIdx.x < n) {
            SET(hash, hash * 31 + LOAD(in, k * THREADS + threadIdx.x));
        }
    }
    STORE(out, threadIdx.x, hash);
}

Test(warp_order, warps_in_lockstep_keep_their_own_values)
{
    for (int n = 1; n <= MOST; n += 173) {
        unsigned *in = before_guard_page(n * sizeof *in), out[4][2 * THREADS];
        for (int i = 0; i < n; i++)
            in[i] = (unsigned)random_bits(&seed);
        RUN(stride_over_grid, (2, THREADS), n, in, out[0]);
        RUN(stride_then_swap, (1, THREADS), n, in, out[1]);
        RUN(stride_counted, (1, THREADS), n, in, out[2]);
        RUN(stride_by_hand, (1, THREADS), n, in, out[3]);
        for (int t = 0; t < 2 * THREADS; t++)
            CHECK(out[0][t] == hashed(in, t, n, 2 * THREADS), "thread %d of n = %d", t, n);
        for (int t = 32, other = THREADS - 1; t < THREADS; t++, other--)
            CHECK(out[1][t] == hashed(in, other, n * (other / 32) / 3, THREADS),
                  "thread %d of n = %d", t, n);
        for (int t = 0; t < THREADS; t++) {
            int beyond = t + (n - t + THREADS - 1) / THREADS * THREADS;
            CHECK(out[3][t] == hashed(in, t, n, THREADS) + beyond, "thread %d of n = %d", t, n);
        }
        int end = n < ROUNDS * THREADS ? n : ROUNDS * THREADS;
        for (int t = 0; t < THREADS; t++)
            CHECK(out[2][t] == hashed(in, t, end, THREADS), "thread %d of n = %d", t, n);
    }
}

enum { TERMS = 12 };

SIMT_DEVICE vfloat inner_product(SIMT_WARP, const float *tile)
{
    vfloat sum = splat(0.0f);
    for (int k = 0; k < TERMS; k++)
        sum += LOAD(tile, k) * LOAD(tile, threadIdx.x + k);
    return sum;
}

/* The first stretch between barriers suits a pair of warps. In the others they would trample on
 * each other's array, or on the tally of a vote. */
static SIMT_KERNEL(multiply_thrice, (int, pick), (float *, out))
{
    SHARED(float, tile, THREADS + 32);
    STORE(tile, threadIdx.x, threadIdx.x);
    STORE(tile, blockDim.x + laneIdx, blockDim.x + laneIdx);
    __syncthreads();
    vfloat sum = inner_product(WARP, tile);
    __syncthreads();
    {
        vfloat partial[TERMS] = {0};
        for (int k = 1; k < TERMS; k++)
            partial[k] = partial[k - 1] + LOAD(tile, k) * LOAD(tile, threadIdx.x + k);
        sum += partial[pick];
    }
    __syncthreads();
    int count = __syncthreads_count(inner_product(WARP, tile) > 0);
    STORE(out, threadIdx.x, sum + (float)count);
}

static int inner_product_of(int thread)
{
    int sum = 0;
    for (int k = 0; k < TERMS; k++)
        sum += k * (thread + k);
    return sum;
}

Test(warp_order, warps_that_run_in_pairs_share_nothing)
{
    for (int threads = 32; threads <= THREADS; threads += 32) {
        float out[THREADS];
        RUN(multiply_thrice, (1, threads), TERMS - 1, out);
        for (int t = 0; t < threads; t++)
            CHECK(out[t] == (float)(2 * inner_product_of(t) + threads), "thread %d of %d", t,
                  threads);
    }
}

static SIMT_KERNEL(stride_then_queue, (int, n), (const unsigned *, in), (unsigned *, out))
{
    SHARED(unsigned, tickets, 1);
    STORE(tickets, 0, 0);
    __syncthreads();
    vuint sum = splat(0U);
    FOR (vint i = threadIdx.x, i < n, i += THREADS) {
        SET(sum, sum + LOAD(in, i));
    }
    STORE(out, threadIdx.x, sum + atomicAdd(tickets, 0, 1U));
}

Test(warp_order, a_warp_with_fewer_rounds_does_not_overtake_at_a_shared_atomic)
{
    static const unsigned zeros[MOST];
    unsigned out[THREADS];
    RUN(stride_then_queue, (1, THREADS), 17 * THREADS + 32, zeros, out);
    for (unsigned t = 0; t < THREADS; t++)
        CHECK(out[t] == t, "thread %u drew ticket %u", t, out[t]);
}

/* The last warp of each block lets the next block go on. */
static SIMT_KERNEL(wait_in_plain_c, (int *, done))
{
    while (blockIdx.x > 0 && !__atomic_load_n(&done[blockIdx.x - 1], __ATOMIC_RELAXED)) {
    }
    if (warpIdx == 1)
        __atomic_store_n(&done[blockIdx.x], blockIdx.x + 1, __ATOMIC_RELAXED);
}

Test(warp_order, a_block_may_wait_for_an_earlier_one, .timeout = 60)
{
    int done[4] = {0};
    cr_assert(simt_set_workers(1) == SIMT_OK);
    RUN(wait_in_plain_c, (COUNT_OF(done), SIMT_DIM(32, 2)), done);
    cr_assert(done[3] == 4);
}

/* Warp 0 takes and releases the lock until warp 1 has had it. Those are two atomics a round. */
static SIMT_KERNEL(share_a_lock, (int, delay), (int *, out))
{
    SHARED(int, state, 2);
    enum { LOCK, FLAG };
    STORE(state, threadIdx.x & 1, 0);
    __syncthreads();
    for (int step = 0; warpIdx == 0 && step < delay; step++)
        atomicOr(state, FLAG, 0);
    IF (laneIdx == 0) {
        WHILE (LOAD(out, warpIdx) == 0) {
            IF (atomicCAS(state, LOCK, 0, 1) == 0) {
                STORE(state, FLAG, LOAD(state, FLAG) | warpIdx);
                STORE(out, warpIdx, LOAD(state, FLAG));
                atomicExch(state, LOCK, 0);
            }
        }
    }
}

Test(warp_order, a_warp_does_not_always_yield_while_it_holds_a_lock, .timeout = 60)
{
    for (int delay = 0; delay < 2; delay++) {
        int out[2] = {0};
        RUN(share_a_lock, (1, 64), delay, out);
        CHECK(out[0] == 1 && out[1] == 1, "after %d other atomics", delay);
    }
}
