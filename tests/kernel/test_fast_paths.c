/* Kernels that enter and leave the optimizer plugin's fast paths: warps that a bounds check or a
 * clamp divides, amid barriers, loops and polling. They must be right without the plugin too. */
#include "harness.h"

#include <limits.h>

enum { THREADS = 96, BLOCKS = 3, TOTAL = THREADS * BLOCKS, RADIUS = 2, ROUNDS = 5 };

/* The same threads in each of the shapes for which a kernel is compiled. */
static const simt_dim shapes[] = {{96, 1, 1}, {32, 3, 1}, {16, 6, 1}, {8, 12, 1}, {12, 8, 1}};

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

enum { QUOTIENTS = 7 };

static SIMT_KERNEL(divide_indices, (int, base), (int, divisor), (int *, out))
{
    vint i = (vint)(to_uint(GLOBAL_ID) + (unsigned)base);
    STORE(out, GLOBAL_ID, i / divisor);
    STORE(out, TOTAL + GLOBAL_ID, i % divisor);
    STORE(out, 2 * TOTAL + GLOBAL_ID, (vuint)i / (unsigned)divisor);
    STORE(out, 3 * TOTAL + GLOBAL_ID, (vuint)i % (unsigned)divisor);
    STORE(out, 4 * TOTAL + GLOBAL_ID, i / 64);
    STORE(out, 5 * TOTAL + GLOBAL_ID, i % 130);
    STORE(out, 6 * TOTAL + GLOBAL_ID, (threadIdx.x + (base & 0xffff)) % (threadIdx.y + 40));
}

Test(fast_paths, a_warps_indices_may_straddle_a_multiple_of_their_divisor)
{
    static const int bases[] = {0, 1, 77, -100, INT_MAX - 100, INT_MIN + 1};
    static const int divisors[] = {1, 2, 31, 32, 33, 96, 1000, -50, INT_MAX, INT_MIN};
    for (int trial = 0; trial < COUNT_OF(bases) * COUNT_OF(divisors) * COUNT_OF(shapes); trial++) {
        int pair = trial / COUNT_OF(shapes), out[QUOTIENTS][TOTAL];
        int base = bases[pair % COUNT_OF(bases)], d = divisors[pair / COUNT_OF(bases)];
        simt_dim block = shapes[trial % COUNT_OF(shapes)];
        RUN(divide_indices, (BLOCKS, block), base, d, out[0]);
        for (int t = 0; t < TOTAL; t++) {
            unsigned u = (unsigned)t + (unsigned)base;
            int i = (int)u, x = t % (int)block.x, y = t % THREADS / (int)block.x;
            int wanted[QUOTIENTS] = {
                i / d,  i % d,   (int)(u / (unsigned)d),          (int)(u % (unsigned)d),
                i / 64, i % 130, (x + (base & 0xffff)) % (y + 40)};
            for (int k = 0; k < QUOTIENTS; k++)
                CHECK(out[k][t] == wanted[k], "result %d of %d and %d", k, i, d);
        }
    }
}

static SIMT_KERNEL(flip_and_wrap, (int, flip), (int, size), (const int *, in), (int *, out))
{
    vint i = blockIdx.x * 128 + threadIdx.y * 32 + threadIdx.x;
    STORE(out, GLOBAL_ID, 1000 * LOAD(in, i ^ flip) + LOAD(in, i & (size - 1)));
}

Test(fast_paths, a_flip_or_a_mask_may_reach_the_low_bits_of_an_index)
{
    int in[768], out[TOTAL];
    for (int i = 0; i < COUNT_OF(in); i++)
        in[i] = i;
    for (int trial = 0; trial < 130 * COUNT_OF(shapes); trial++) {
        int flip = trial / COUNT_OF(shapes), size = flip + 1;
        simt_dim block = shapes[trial % COUNT_OF(shapes)];
        RUN(flip_and_wrap, (BLOCKS, block), flip, size, in, out);
        for (int t = 0; t < TOTAL; t++) {
            int i = t / THREADS * 128 + t % THREADS / (int)block.x * 32 + t % (int)block.x;
            CHECK(out[t] == 1000 * (i ^ flip) + (i & (size - 1)), "index %d, flip %d", i, flip);
        }
    }
}

typedef struct record {
    int key;
    int16_t change;
    uint8_t count, spare;
} record;

static SIMT_KERNEL(update_records, (int, n), (const int8_t *, triples), (record *, records))
{
    vint i = GLOBAL_ID;
    IF (i < n) {
        vint sum = LOAD(triples, 3 * i) + LOAD(triples, 3 * (n - i) - 1);
        STORE_FIELD(records, i, key,
                    LOAD_FIELD(records, i, change) * LOAD_FIELD(records, i, count) + sum);
        STORE_FIELD(records, i, change, sum);
        STORE_FIELD(records, i, count, LOAD_FIELD(records, i, key));
    }
}

Test(fast_paths, lanes_at_fixed_distances_touch_only_their_own_elements)
{
    for (int n = 1; n <= TOTAL; n += 7) {
        int8_t *triples = before_guard_page(3 * (size_t)n);
        record *records = before_guard_page(n * sizeof *records);
        for (int i = 0; i < 3 * n; i++)
            triples[i] = (int8_t)random_bits(&seed);
        for (int i = 0; i < n; i++)
            records[i] = (record){0, (int16_t)(300 * i - 32000), (uint8_t)(7 * i), 99};
        RUN(update_records, (BLOCKS, shapes[n % COUNT_OF(shapes)]), n, triples, records);
        for (int i = 0; i < n; i++) {
            int sum = triples[3 * (size_t)i] + triples[3 * (n - i) - 1];
            int key = (int16_t)(300 * i - 32000) * (uint8_t)(7 * i) + sum;
            CHECK(records[i].key == key && records[i].change == sum &&
                      records[i].count == (uint8_t)key && records[i].spare == 99,
                  "record %d of %d", i, n);
        }
    }
}

/* Of the variables that the loop sets, only `walker` is of no concern to lanes that have left. */
static SIMT_KERNEL(wander, (unsigned, base), (unsigned *, out))
{
    vuint walker = base + to_uint(GLOBAL_ID), kept = walker, steps = splat(0U);
    WHILE (steps < 40) {
        IF ((walker >> 8 & 15) == 0) {
            BREAK;
        }
        SET(kept, kept ^ walker);
        SET(walker, walker * 1664525 + 1013904223);
        SET(steps, steps + 1);
    }
    STORE(out, GLOBAL_ID, kept + 7 * steps);
}

Test(fast_paths, lanes_that_leave_a_loop_keep_what_is_read_after_it)
{
    for (int trial = 0; trial < 100; trial++) {
        unsigned base = (unsigned)random_bits(&seed), out[TOTAL];
        RUN(wander, (BLOCKS, shapes[trial % COUNT_OF(shapes)]), base, out);
        for (unsigned t = 0; t < TOTAL; t++) {
            unsigned walker = base + t, kept = walker, steps = 0;
            for (; steps < 40 && (walker >> 8 & 15) != 0; steps++) {
                kept ^= walker;
                walker = walker * 1664525 + 1013904223;
            }
            CHECK(out[t] == kept + 7 * steps, "thread %u from %#x", t, base);
        }
    }
}

/* Each thread mixes neighbours of its own, and writes to the mirror image of its place. */
static SIMT_KERNEL(mirror, (const int *, words), (const uint8_t *, bytes), (int *, out),
                   (short *, halves))
{
    vint i = GLOBAL_ID;
    vint value = LOAD(words, 2 * i) + 3 * LOAD(words, 2 * (TOTAL - 1) - i) +
                 5 * LOAD(words, i >> 1) + 7 * LOAD(words, i ^ 5) + 11 * LOAD(bytes, 3 * i);
    STORE(out, TOTAL - 1 - i, value);
    STORE(halves, i >> 1, value);
}

Test(fast_paths, close_lanes_read_nothing_past_the_last_of_them)
{
    enum { WORDS = 2 * TOTAL - 1, BYTES = 3 * TOTAL - 2 };
    int *words = before_guard_page(WORDS * sizeof *words);
    uint8_t *bytes = before_guard_page(BYTES);
    for (int i = 0; i < BYTES; i++)
        bytes[i] = (uint8_t)(words[i % WORDS] = random_below(&seed, 1000));
    for (int shape = 0; shape < COUNT_OF(shapes); shape++) {
        int *out = before_guard_page(TOTAL * sizeof *out);
        short *halves = before_guard_page(TOTAL / 2 * sizeof *halves);
        RUN(mirror, (BLOCKS, shapes[shape]), words, bytes, out, halves);
        for (int i = 0; i < TOTAL; i++) {
            int value = words[2 * i] + 3 * words[WORDS - 1 - i] + 5 * words[i >> 1] +
                        7 * words[i ^ 5] + 11 * bytes[3 * i];
            CHECK(out[TOTAL - 1 - i] == value && (i % 2 == 0 || halves[i / 2] == value),
                  "thread %d in shape %d", i, shape);
        }
    }
}

/* Three values go round in a circle, and a fourth is needed only after the last barrier. */
static SIMT_KERNEL(juggle, (int, rounds), (const int *, in), (int *, out))
{
    vint a = LOAD(in, GLOBAL_ID), b = 3 * a + 1, c = a * a, first = a ^ b;
    for (int round = 0; round < rounds; round++) {
        __syncthreads();
        vint held = a;
        a = b;
        b = c;
        c = held;
        if (round % 3 == 1) {
            vint sum = a + c;
            __syncthreads();
            a = sum - b;
        }
    }
    STORE(out, GLOBAL_ID, a + 2 * b + 4 * c + 8 * first);
}

Test(fast_paths, values_may_change_places_between_barriers)
{
    int in[TOTAL], out[TOTAL];
    for (int i = 0; i < TOTAL; i++)
        in[i] = random_below(&seed, 1000);
    for (int trial = 0; trial < 8 * COUNT_OF(shapes); trial++) {
        int rounds = trial / COUNT_OF(shapes);
        RUN(juggle, (BLOCKS, shapes[trial % COUNT_OF(shapes)]), rounds, in, out);
        for (int i = 0; i < TOTAL; i++) {
            int ring[3] = {in[i], 3 * in[i] + 1, in[i] * in[i]}, first = ring[0] ^ ring[1];
            for (int round = 0; round < rounds; round++)
                if (round % 3 == 1)
                    ring[2] += ring[1] - ring[0];
            CHECK(out[i] == ring[rounds % 3] + 2 * ring[(rounds + 1) % 3] +
                                4 * ring[(rounds + 2) % 3] + 8 * first,
                  "thread %d after %d rounds", i, rounds);
        }
    }
}

/* LLVM takes this load's pattern test apart, and leaves undefined the lanes that it does not need.
 */
static SIMT_KERNEL(reread, (const unsigned short *, in), (unsigned *, out))
{
    vint tx = threadIdx.x, ty = threadIdx.y;
    vint t = (threadIdx.z * blockDim.y + ty) * blockDim.x + tx;
    vuint total = to_uint(t);
    vulong sum = to_ulong(total);
    for (int round = 1; round < 8; round *= 2) {
        SET(sum, sum * 3 + to_ulong(to_uint(LOAD(in, (ty * 8 + tx) * 8))));
        SET(total, total + to_uint(sum >> 2));
    }
    STORE(out, t, total);
}

Test(fast_paths, a_strided_load_in_a_loop_is_not_taken_for_a_uniform_one)
{
    unsigned short in[1024];
    for (int i = 0; i < COUNT_OF(in); i++)
        in[i] = (unsigned short)i;
    for (int shape = 0; shape < COUNT_OF(shapes); shape++) {
        unsigned out[THREADS], width = (unsigned)shapes[shape].x;
        RUN(reread, (1, shapes[shape]), in, out);
        for (unsigned t = 0; t < THREADS; t++) {
            unsigned total = t, sum = t;
            for (int round = 0; round < 3; round++) {
                sum = sum * 3 + (t / width * 8 + t % width) * 8;
                total += sum >> 2;
            }
            CHECK(out[t] == total, "thread %u in shape %d", t, shape);
        }
    }
}
