/* Kernels that enter and leave the optimizer plugin's fast paths: warps that a bounds check or a
 * clamp divides, amid barriers, loops and polling. They must be right without the plugin too. */
#include "harness.h"

#include <limits.h>

enum { THREADS = 96, BLOCKS = 3, TOTAL = THREADS * BLOCKS, RADIUS = 2, ROUNDS = 5 };

/* The same threads in each of the three shapes for which a kernel is compiled. */
static const simt_dim shapes[] = {{96, 1, 1}, {32, 3, 1}, {16, 6, 1}, {12, 8, 1}};

#define LOCAL_ID (threadIdx.y * blockDim.x + threadIdx.x)
#define GLOBAL_ID (blockIdx.x * THREADS + LOCAL_ID)

static int clamped(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

static SIMT_KERNEL(blur, (int, low), (int, high), (const int *, in), (int *, out))
{
    vint sum = splat(0);
    for (int offset = -RADIUS; offset <= RADIUS; offset++)
        sum = 3 * sum + LOAD(in, min(max(GLOBAL_ID + offset, low), high) - low);
    STORE(out, GLOBAL_ID, sum);
}

Test(fast_paths, a_clamp_may_bite_anywhere)
{
    for (int round = 0; round < 200; round++) {
        int low = (int)(random_mask() % 70), high = low + round * 7 % TOTAL;
        int *in = before_guard_page((high - low + 1) * sizeof(int)), out[TOTAL];
        for (int i = 0; i <= high - low; i++)
            in[i] = i * i;
        RUN(blur, (BLOCKS, shapes[round % COUNT_OF(shapes)]), low, high, in, out);
        for (int i = 0; i < TOTAL; i++) {
            int sum = 0;
            for (int offset = -RADIUS; offset <= RADIUS; offset++)
                sum = 3 * sum + in[clamped(i + offset, low, high) - low];
            CHECK(out[i] == sum, "thread %d, clamped to %d..%d", i, low, high);
        }
    }
}

static SIMT_KERNEL(compare, (unsigned, base), (unsigned, bound), (int *, out))
{
    vuint up = base + to_uint(GLOBAL_ID), down = base - to_uint(GLOBAL_ID);
    vint holds = splat(0);
    IF (up < bound) {
        SET(holds, holds | 1);
    }
    IF ((vint)up >= (int)bound) {
        SET(holds, holds | 2);
    }
    IF (down > bound) {
        SET(holds, holds | 4);
    }
    IF (((vint)down <= (int)bound) | (up == bound)) {
        SET(holds, holds | 8);
    }
    STORE(out, GLOBAL_ID, holds);
}

Test(fast_paths, a_warps_indices_may_wrap_in_a_comparison)
{
    static const unsigned edges[] = {0, 40, INT_MAX - 40, INT_MAX + 41U, UINT_MAX - 40, UINT_MAX};
    for (int trial = 0; trial < COUNT_OF(edges) * COUNT_OF(edges) * COUNT_OF(shapes); trial++) {
        int pair = trial / COUNT_OF(shapes), out[TOTAL];
        unsigned base = edges[pair % COUNT_OF(edges)], bound = edges[pair / COUNT_OF(edges)];
        RUN(compare, (BLOCKS, shapes[trial % COUNT_OF(shapes)]), base, bound, out);
        for (unsigned i = 0; i < TOTAL; i++) {
            unsigned up = base + i, down = base - i;
            int holds = (up < bound) | ((int)up >= (int)bound) << 1 | (down > bound) << 2 |
                        ((int)down <= (int)bound || up == bound) << 3;
            CHECK(out[i] == holds, "thread %u, base %#x, bound %#x", i, base, bound);
        }
    }
}

/* In each round every thread takes its neighbour's value, and those below a moving limit add to it.
 */
static int passed_round(int thread, int limit, int rounds)
{
    if (rounds == 0)
        return thread;
    int value = passed_round((thread + 1) % THREADS, limit, rounds - 1);
    return thread < limit + 13 * (rounds - 1) ? 2 * value + rounds : value;
}

SIMT_DEVICE vint pass_round(SIMT_WARP, int *ring, vint value, int limit, int round)
{
    STORE(ring, LOCAL_ID, value);
    __syncthreads();
    value = LOAD(ring, (LOCAL_ID + 1) % THREADS);
    __syncthreads();
    IF (LOCAL_ID < limit + 13 * round) {
        SET(value, 2 * value + round + 1);
    }
    return value;
}

static SIMT_KERNEL(pass_values, (int, limit), (int, rounds), (int *, out))
{
    SHARED(int, ring, THREADS);
    vint value = LOCAL_ID;
    for (int round = 0; round < rounds; round++)
        value = pass_round(WARP, ring, value, limit, round);
    STORE(out, GLOBAL_ID, value);
}

static SIMT_KERNEL(pass_in_an_array, (int, limit), (int, rounds), (int *, out))
{
    SHARED(int, ring, THREADS);
    vint history[ROUNDS + 1] = {LOCAL_ID};
    for (int round = 0; round < rounds; round++)
        history[round + 1] = pass_round(WARP, ring, history[round], limit, round);
    STORE(out, GLOBAL_ID, history[rounds]);
}

__attribute__((noinline)) static vint pass_out_of_line(SIMT_WARP, int *ring, vint value, int limit,
                                                       int round)
{
    return pass_round(WARP, ring, value, limit, round);
}

static SIMT_KERNEL(pass_in_a_call, (int, limit), (int, rounds), (int *, out))
{
    SHARED(int, ring, THREADS);
    vint value = pass_round(WARP, ring, LOCAL_ID, limit, 0);
    for (int round = 1; round < rounds; round++)
        value = pass_out_of_line(WARP, ring, value, limit, round);
    STORE(out, GLOBAL_ID, value);
}

Test(fast_paths, each_warp_keeps_its_own_values_across_barriers)
{
    for (int limit = -30; limit < THREADS + 5; limit++) {
        simt_dim block = shapes[(limit + 30) % COUNT_OF(shapes)];
        int out[3][TOTAL];
        RUN(pass_values, (BLOCKS, block), limit, ROUNDS, out[0]);
        RUN(pass_in_an_array, (BLOCKS, block), limit, ROUNDS, out[1]);
        RUN(pass_in_a_call, (BLOCKS, block), limit, ROUNDS, out[2]);
        for (int i = 0; i < 3 * TOTAL; i++)
            CHECK(out[i / TOTAL][i % TOTAL] == passed_round(i % THREADS, limit, ROUNDS),
                  "kernel %d, thread %d, limit %d", i / TOTAL, i % TOTAL, limit);
    }
}

/* The warps add their digits last to first, and none may read the number before all have. */
static SIMT_KERNEL(spin_then_wait, (int *, out))
{
    SHARED(volatile int, state, 2);
    int warps = blockDim.x / warpSize;
    IF (threadIdx.x < 2) {
        STORE(state, threadIdx.x, select(threadIdx.x == 0, warps - 1, 0));
    }
    __syncthreads();
    WHILE (LOAD(state, 0) != warpIdx) {
    }
    STORE(state, 1, (LOAD(state, 1) * 10 + warpIdx) % 1000003);
    STORE(state, 0, warpIdx - 1);
    __syncthreads();
    STORE(out, threadIdx.x, LOAD(state, 1));
}

Test(fast_paths, a_barrier_waits_for_warps_that_are_polling)
{
    for (int warps = 1; warps <= 32; warps++) {
        int out[SIMT_MAX_BLOCK_THREADS], number = 0;
        for (int warp = warps - 1; warp >= 0; warp--)
            number = (number * 10 + warp) % 1000003;
        RUN(spin_then_wait, (1, 32 * warps), out);
        for (int i = 0; i < 32 * warps; i++)
            CHECK(out[i] == number, "thread %d of %d warps", i, warps);
    }
}

enum { SUMS = 14 };

static SIMT_KERNEL(many_sums, (int, count), (const int *, in), (int *, out))
{
    vint sums[SUMS] = {0};
    for (int k = 0; k < count; k++)
        for (int s = 0; s < SUMS; s++)
            sums[s] += LOAD(in, k + s) * LOAD(in, k + threadIdx.x);
    for (int s = 0; s < SUMS; s++)
        STORE(out, s * 32 + threadIdx.x, sums[s]);
}

Test(fast_paths, a_loop_may_carry_more_than_the_registers_hold)
{
    int in[64], out[SUMS * 32];
    for (int i = 0; i < COUNT_OF(in); i++)
        in[i] = i * i % 23;
    for (int count = 0; count < 32; count += 5) {
        RUN(many_sums, (1, 32), count, in, out);
        for (int i = 0; i < COUNT_OF(out); i++) {
            int sum = 0;
            for (int k = 0; k < count; k++)
                sum += in[k + i / 32] * in[k + i % 32];
            CHECK(out[i] == sum, "sum %d of lane %d, after %d", i / 32, i % 32, count);
        }
    }
}
