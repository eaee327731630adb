/* Atomics against a model that takes the lanes one by one, and under contention. */
#include "harness.h"

enum { TRIALS = 300 };

/* In global memory, a sum of floats flushes subnormals. */
static float flushed(float x, bool is_global)
{
    return is_global && fabsf(x) < 0x1p-126f ? copysignf(0, x) : x;
}

static vint random_cells(uint32_t mask)
{
    static const int spreads[] = {1, 2, 5, 32};
    int spread = spreads[random_below(&seed, COUNT_OF(spreads))];
    bool is_contiguous = random_below(&seed, 5) == 0;
    vint index;
    EACH_LANE (lane)
        index[lane] = is_contiguous          ? lane
                      : has_lane(mask, lane) ? random_below(&seed, spread)
                                             : 1 << 29;
    return index;
}

#define SAME(a, b) ((a) == (b) || ((a) != (a) && (b) != (b)))

/* `call` works on `cells` by `i` with lanes `value` and `compare`; `stored` is what one lane
 * leaves, given `old`, `v` and `c`. */
#define TEST_ATOMIC(name, type, call, stored)                                            \
    WARP_TEST(atomics, name##_##type)                                                    \
    {                                                                                    \
        typedef __typeof__((v##type){0}[0]) element;                                     \
        SHARED_DYNAMIC(element, shared);                                                 \
        element global[32];                                                              \
        for (int trial = 0; trial < TRIALS; trial++) {                                   \
            bool is_global = trial % 2;                                                  \
            element *cells = is_global ? global : shared;                                \
            uint32_t mask = random_mask();                                               \
            vint i = random_cells(mask);                                                 \
            v##type model, value, compare, found = {0};                                  \
            RANDOMIZE(model);                                                            \
            RANDOMIZE(value);                                                            \
            value = trial % 3 ? value : splat(value[0]);                                 \
            EACH_LANE (lane) {                                                           \
                cells[lane] = model[lane];                                               \
                compare[lane] = lane % 2 ? model[i[lane] % 32] : value[lane / 2];        \
            }                                                                            \
            IF (in_mask(mask)) {                                                         \
                SET(found, call);                                                        \
            }                                                                            \
            EACH_LANE (lane) {                                                           \
                if (!has_lane(mask, lane))                                               \
                    continue;                                                            \
                __attribute__((unused)) element old = model[i[lane]], v = value[lane],   \
                                                c = compare[lane];                       \
                CHECK(SAME(found[lane], old), "trial %d, lane %d", trial, lane);         \
                model[i[lane]] = (stored);                                               \
            }                                                                            \
            EACH_LANE (lane)                                                             \
                CHECK(SAME(cells[lane], model[lane]), "trial %d, cell %d", trial, lane); \
        }                                                                                \
    }

#define TEST_ORDERED(type)                                                \
    TEST_ATOMIC(min, type, atomicMin(cells, i, value), v < old ? v : old) \
    TEST_ATOMIC(max, type, atomicMax(cells, i, value), v > old ? v : old)
#define TEST_BITWISE(type)                                                          \
    TEST_ATOMIC(add, type, atomicAdd(cells, i, value), (uint64_t)old + (uint64_t)v) \
    TEST_ATOMIC(sub, type, atomicSub(cells, i, value), (uint64_t)old - (uint64_t)v) \
    TEST_ATOMIC(exch, type, atomicExch(cells, i, value), v)                         \
    TEST_ATOMIC(cas, type, atomicCAS(cells, i, compare, value), old == c ? v : old) \
    TEST_ATOMIC(and, type, atomicAnd(cells, i, value), (old & v))                   \
    TEST_ATOMIC(or, type, atomicOr(cells, i, value), old | v)                       \
    TEST_ATOMIC(xor, type, atomicXor(cells, i, value), old ^ v)
TEST_ORDERED(int)
TEST_ORDERED(uint)
TEST_ORDERED(long)
TEST_ORDERED(ulong)
TEST_BITWISE(int)
TEST_BITWISE(ulong)
TEST_ATOMIC(inc, uint, atomicInc(cells, i, value), old >= v ? 0 : old + 1)
TEST_ATOMIC(dec, uint, atomicDec(cells, i, value), old == 0 || old > v ? v : old - 1)
TEST_ATOMIC(add, float, atomicAdd(cells, i, value),
            flushed(flushed(old, is_global) + flushed(v, is_global), is_global))
TEST_ATOMIC(add, double, atomicAdd(cells, i, value), old + v)
TEST_ATOMIC(exch, float, atomicExch(cells, i, value), v)

WARP_TEST(atomics, each_lane_gets_its_own_ticket)
{
    int counter = 7;
    vint ticket = atomicAdd(&counter, 0, 1);
    uint64_t seen = 0;
    EACH_LANE (lane)
        seen |= 1ull << ticket[lane];
    CHECK(counter == 39 && seen == (uint64_t)ALL_LANES << 7);
}

enum { BLOCKS = 300, THREADS = 100 };

static SIMT_KERNEL(contend, (unsigned *, next), (uint8_t *, taken), (double *, sums))
{
    STORE(taken, atomicAdd(next, 0, 1), 1);
    atomicAdd(sums, threadIdx.x & 3, 0.5);
}

Test(atomics, no_update_is_lost_between_workers)
{
    static uint8_t taken[BLOCKS * THREADS];
    unsigned next = 0;
    double sums[4] = {0};
    cr_assert(simt_set_workers(7) == SIMT_OK);
    RUN(contend, (BLOCKS, THREADS), &next, taken, sums);
    CHECK(next == BLOCKS * THREADS);
    for (int i = 0; i < BLOCKS * THREADS; i++)
        CHECK(taken[i] == 1 && sums[i % 4] == BLOCKS * THREADS / 8.0);
}

/* With the unlock inside the loop, lanes in lockstep can share a lock. */
static SIMT_KERNEL(count_under_lock, (int *, lock), (volatile int *, total))
{
    WHILE (1) {
        IF (atomicCAS(lock, 0, 0, 1) == 0) {
            __threadfence();
            STORE(total, 0, LOAD(total, 0) + 1);
            __threadfence();
            atomicExch(lock, 0, 0);
            BREAK;
        }
    }
}

Test(atomics, a_spin_lock_released_inside_its_loop)
{
    int lock = 0, total = 0;
    RUN(count_under_lock, (1, 32), &lock, &total);
    CHECK(total == 32);
    RUN(count_under_lock, (8, 100), &lock, &total);
    CHECK(total == 832 && lock == 0);
}
