/* Shuffles, votes, matches and reductions against CUDA's rules, one lane at a time. */
#include "harness.h"

#include <string.h>

enum { TRIALS = 400 };

typedef enum shuffle { AT, UP, DOWN, XOR } shuffle;

static int source_of(shuffle kind, int lane, int argument, int width)
{
    int low = lane & ~(width - 1), high = low + width - 1, b = argument & 31;
    switch (kind) {
    case AT:
        return low + (b & (width - 1));
    case UP:
        return lane - b >= low ? lane - b : lane;
    case DOWN:
        return lane + b <= high ? lane + b : lane;
    default:
        return (lane ^ b) <= high ? lane ^ b : lane;
    }
}

static __attribute__((noinline)) void check_shuffle(shuffle kind, uint32_t mask, vint argument,
                                                    int width, const void *given, const void *got,
                                                    size_t bytes)
{
    EACH_LANE (lane) {
        int source = source_of(kind, lane, argument[lane], width);
        if (has_lane(mask, lane) && has_lane(mask, source))
            CHECK(memcmp((const char *)got + lane * bytes, (const char *)given + source * bytes,
                         bytes) == 0,
                  "shuffle %d by %d, width %d, lane %d", kind, argument[lane], width, lane);
    }
}

#define TRY_SHUFFLE(kind, function, argument, width)                                     \
    do {                                                                                 \
        __typeof__(value) got = function(mask, value, argument, width);                  \
        check_shuffle(kind, mask, to_int(argument), width, &value, &got, sizeof got[0]); \
    } while (0)
#define TRY_SHUFFLES(argument, width)                     \
    TRY_SHUFFLE(AT, __shfl_sync, argument, width);        \
    TRY_SHUFFLE(UP, __shfl_up_sync, argument, width);     \
    TRY_SHUFFLE(DOWN, __shfl_down_sync, argument, width); \
    TRY_SHUFFLE(XOR, __shfl_xor_sync, argument, width)

#define TEST_SHUFFLES(name, type, ...)                                       \
    WARP_TEST(shuffles, name)                                                \
    {                                                                        \
        for (int trial = 0; trial < TRIALS; trial++) {                       \
            type value;                                                      \
            vint lanes;                                                      \
            RANDOMIZE(value);                                                \
            RANDOMIZE(lanes);                                                \
            __attribute__((unused)) int width = 1 << random_below(&seed, 6); \
            uint32_t mask = random_mask();                                   \
            IF (in_mask(mask)) {                                             \
                __VA_ARGS__;                                                 \
            }                                                                \
        }                                                                    \
    }
TEST_SHUFFLES(ints_by_lanes, vint, TRY_SHUFFLES(lanes, width))
TEST_SHUFFLES(floats_by_a_scalar, vfloat, TRY_SHUFFLES(lanes[0], width); TRY_SHUFFLES(lanes[1], 32))
TEST_SHUFFLES(doubles_by_lanes, vdouble, TRY_SHUFFLES(lanes, width))
TEST_SHUFFLES(uints_by_constants, vuint, TRY_SHUFFLES(1, 32); TRY_SHUFFLES(4, 32);
              TRY_SHUFFLES(16, 32); TRY_SHUFFLES(33, 8); TRY_SHUFFLES(-1, 16);
              TRY_SHUFFLES(31 - laneIdx, 32))
TEST_SHUFFLES(longs_by_constants, vlong, TRY_SHUFFLES(2, 32); TRY_SHUFFLES(8, 4))

static SIMT_KERNEL(shift_down, (int *, out))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    STORE(out, i, __shfl_down_sync(ALL_LANES, i, 16));
}

Test(shuffles, nothing_crosses_warps)
{
    int out[128];
    RUN(shift_down, (2, 64), out);
    for (int i = 0; i < 128; i++)
        CHECK(out[i] == (i % 32 < 16 ? i + 16 : i));
}

static uint32_t lanes_equal_to(vlong values, int64_t value)
{
    uint32_t found = 0;
    EACH_LANE (lane)
        found |= (uint32_t)(values[lane] == value) << lane;
    return found;
}

WARP_TEST(votes, count_only_the_lanes_that_take_part)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        uint32_t mask = random_mask(), ayes = random_mask();
        vuint vote = in_mask(ayes) << trial % 32;
        IF (in_mask(mask)) {
            __syncwarp(mask);
            CHECK(__activemask() == mask);
            CHECK(__ballot_sync(mask, vote) == (ayes & mask));
            CHECK(__ballot_sync(mask, to_ulong(vote) << 32) == (ayes & mask));
            CHECK(__ballot_sync(mask, trial % 2) == (trial % 2 ? mask : 0));
            CHECK(__any_sync(mask, vote) == ((ayes & mask) != 0));
            CHECK(__all_sync(mask, vote) == ((ayes & mask) == mask));
        }
        __syncwarp();
    }
}

WARP_TEST(votes, each_lane_may_name_its_own_group)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        uint32_t half = random_mask(), ayes = random_mask();
        vuint group = select(in_mask(half), half, ~half),
              ballot = __ballot_sync(group, in_mask(ayes));
        vint members = __reduce_add_sync(group, 1);
        EACH_LANE (lane)
            CHECK(ballot[lane] == (ayes & group[lane]) &&
                  members[lane] == __builtin_popcount(group[lane]));
    }
}

WARP_TEST(votes, matches_compare_bits)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        uint32_t mask = random_mask();
        int kinds = 1 + random_below(&seed, trial % 2 ? 2 : 40), agreed = -1;
        vlong kind;
        EACH_LANE (lane)
            kind[lane] = random_below(&seed, kinds);
        /* Kinds 0 and 1 are the two zeros, and some others are NaNs. */
        vfloat real = __uint_as_float(__brev(kind) | (to_uint(kind > 9) & 0x3f00001));
        IF (in_mask(mask)) {
            vuint narrow = __match_any_sync(mask, real), wide = __match_any_sync(mask, kind << 32);
            EACH_LANE (lane) {
                uint32_t peers = lanes_equal_to(kind, kind[lane]) & mask;
                CHECK(!has_lane(mask, lane) || wide[lane] == peers);
                peers = lanes_equal_to(to_long(__float_as_int(real)), __float_as_int(real[lane])) &
                        mask;
                CHECK(!has_lane(mask, lane) || narrow[lane] == peers);
            }
            bool same = (lanes_equal_to(kind, kind[__builtin_ctz(mask)]) & mask) == mask;
            CHECK(__match_all_sync(mask, kind << 32, &agreed) == (same ? mask : 0) &&
                  agreed == same);
        }
    }
}

#define TRY_REDUCTION(name, values, identity, combined)                             \
    do {                                                                            \
        __typeof__((values)[0]) a = (identity);                                     \
        EACH_LANE (lane) {                                                          \
            __typeof__(a) b = (values)[lane];                                       \
            a = has_lane(mask, lane) ? (combined) : a;                              \
        }                                                                           \
        CHECK(__reduce_##name##_sync(mask, values) == a, #name " under %#x", mask); \
    } while (0)

WARP_TEST(votes, reductions)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        uint32_t mask = random_mask();
        vint ints;
        RANDOMIZE(ints);
        vuint uints = to_uint(ints);
        IF (in_mask(mask)) {
            TRY_REDUCTION(add, ints, 0, (int)((int64_t)a + b));
            TRY_REDUCTION(min, ints, INT32_MAX, a < b ? a : b);
            TRY_REDUCTION(max, ints, INT32_MIN, a > b ? a : b);
            TRY_REDUCTION(add, uints, 0, a + b);
            TRY_REDUCTION(min, uints, UINT32_MAX, a < b ? a : b);
            TRY_REDUCTION(max, uints, 0, a > b ? a : b);
            TRY_REDUCTION(and, uints, UINT32_MAX, (a & b));
            TRY_REDUCTION(or, uints, 0, a | b);
            TRY_REDUCTION(xor, uints, 0, a ^ b);
        }
    }
}
