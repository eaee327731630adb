/* Every operation on lanes against the same for one thread, on random values under random masks. */
#include "harness.h"
#include "model.h"

#include <string.h>

enum { TRIALS = 200 };

static uint64_t bits_at(const void *lanes, int lane, size_t bytes)
{
    uint64_t bits = 0;
    memcpy(&bits, (const char *)lanes + lane * bytes, bytes);
    return bits;
}

static bool is_nan(uint64_t bits, size_t bytes)
{
    return bytes == 4 ? (uint32_t)bits << 1 > 0xff000000 : bits << 1 > 0xffe0000000000000;
}

typedef struct outcome {
    const char *text;
    uint32_t mask;
    const void *a, *b;
    size_t operand_bytes;
    const void *before, *got, *want;
    size_t bytes;
    bool is_real;
} outcome;

static __attribute__((noinline)) void compare(const outcome *of)
{
    EACH_LANE (lane) {
        bool is_on = has_lane(of->mask, lane);
        unsigned long long got = bits_at(of->got, lane, of->bytes);
        unsigned long long want = bits_at(is_on ? of->want : of->before, lane, of->bytes);
        if (is_on && of->is_real && is_nan(got, of->bytes) && is_nan(want, of->bytes))
            continue;
        CHECK(got == want, "%s of %#llx and %#llx is %#llx, not %#llx, in lane %d of mask %#x",
              of->text, (unsigned long long)bits_at(of->a, lane, of->operand_bytes),
              (unsigned long long)bits_at(of->b, lane, of->operand_bytes), got, want, lane,
              of->mask);
    }
}

/* Runs the statement that follows with random lanes a and b, under a random mask. */
#define TRIAL_TEST(type, name)                                                       \
    static void try_##type##_##name(SIMT_WARP, uint32_t mask, v##type a, v##type b); \
    WARP_TEST(type, name)                                                            \
    {                                                                                \
        for (int trial = 0; trial < TRIALS; trial++) {                               \
            v##type a, b;                                                            \
            RANDOMIZE(a);                                                            \
            RANDOMIZE(b);                                                            \
            uint32_t mask = random_mask();                                           \
            IF (in_mask(mask)) {                                                     \
                try_##type##_##name(WARP, mask, a, b);                               \
            }                                                                        \
        }                                                                            \
    }                                                                                \
    static void try_##type##_##name(SIMT_WARP, uint32_t mask, v##type a, v##type b)

/* `lanes` is written in a and b, and `scalar` in x and y, which are one lane of them. */
#define EXPECT(type, lanes, scalar)                                                              \
    do {                                                                                         \
        _Static_assert(HAS_TYPE(lanes, type), #lanes " should be a " #type);                     \
        type before, got;                                                                        \
        __typeof__(got[0]) want[32];                                                             \
        RANDOMIZE(before);                                                                       \
        got = before;                                                                            \
        SET(got, lanes);                                                                         \
        for (volatile int lane = 0; lane < 32; lane++) {                                         \
            __attribute__((unused)) __typeof__(a[0]) x = a[lane], y = b[lane];                   \
            want[lane] = (scalar);                                                               \
        }                                                                                        \
        compare(&(outcome){#lanes, mask, &a, &b, sizeof a[0], &before, &got, want, sizeof *want, \
                           IS_REAL(got)});                                                       \
    } while (0)

/* `scalar` is the element's type. */
#define TEST_INTEGERS(type, scalar, unsigned_scalar)                                           \
    TRIAL_TEST(type, arithmetic)                                                               \
    {                                                                                          \
        EXPECT(v##type, min(a, b), x < y ? x : y);                                             \
        EXPECT(v##type, max(a, b), x > y ? x : y);                                             \
        EXPECT(v##type, max(7, a), x > 7 ? x : 7);                                             \
        EXPECT(v##type, abs(a), x > 0 ? x : (scalar)(0 - (unsigned_scalar)x));                 \
        EXPECT(v##type, select(a < b, a, 5), x < y ? x : 5);                                   \
        EXPECT(v##type, select(b, b, a), y ? y : x);                                           \
    }                                                                                          \
    TRIAL_TEST(type, division)                                                                 \
    {                                                                                          \
        EXPECT(v##type, divide(a, b), model_divide_##type(x, y));                              \
        EXPECT(v##type, modulo(a, b), model_modulo_##type(x, y));                              \
        EXPECT(v##type, divide(a, b[5]), model_divide_##type(x, b[5]));                        \
        EXPECT(v##type, modulo(a, b[5]), model_modulo_##type(x, b[5]));                        \
        EXPECT(v##type, divide(a, 7), x / 7);                                                  \
        EXPECT(v##type, modulo(a, 16), x % 16);                                                \
        EXPECT(v##type, divide(a, 0), model_divide_##type(x, 0));                              \
    }                                                                                          \
    TRIAL_TEST(type, shifts)                                                                   \
    {                                                                                          \
        EXPECT(v##type, shift_left(a, to_uint(b)), model_shift_left_##type(x, (unsigned)y));   \
        EXPECT(v##type, shift_right(a, to_uint(b)), model_shift_right_##type(x, (unsigned)y)); \
        EXPECT(v##type, shift_right(a, 40), model_shift_right_##type(x, 40));                  \
    }                                                                                          \
    TRIAL_TEST(type, conversions)                                                              \
    {                                                                                          \
        EXPECT(vint, to_int(a), (int)x);                                                       \
        EXPECT(vuint, to_uint(a), (unsigned)x);                                                \
        EXPECT(vlong, to_long(a), (int64_t)x);                                                 \
        EXPECT(vulong, to_ulong(a), (uint64_t)x);                                              \
        EXPECT(vfloat, to_float(a), (float)x);                                                 \
        EXPECT(vdouble, to_double(a), (double)x);                                              \
        EXPECT(v##type, splat(b[9]), b[9]);                                                    \
    }
TEST_INTEGERS(int, int, unsigned)
TEST_INTEGERS(uint, unsigned, unsigned)
TEST_INTEGERS(long, int64_t, uint64_t)
TEST_INTEGERS(ulong, uint64_t, uint64_t)

static double lesser(double x, double y)
{
    return isnan(y) || x < y || (x == y && signbit(x)) ? x : y;
}

#define TEST_REALS(type)                                           \
    TRIAL_TEST(type, arithmetic)                                   \
    {                                                              \
        EXPECT(v##type, min(a, b), lesser(x, y));                  \
        EXPECT(v##type, max(a, b), -lesser(-x, -y));               \
        EXPECT(v##type, min(a, 0), lesser(x, 0));                  \
        EXPECT(v##type, max(a, 0.0), -lesser(-x, -0.0));           \
        EXPECT(v##type, max(-1, a), -lesser(-x, 1));               \
        EXPECT(v##type, abs(a), fabs(x));                          \
        EXPECT(v##type, select(a <= b, a, 0.5), x <= y ? x : 0.5); \
        EXPECT(v##type, select(b, 1, a), y != 0 ? 1 : x);          \
        EXPECT(v##type, a / b - 2, x / y - 2);                     \
    }                                                              \
    TRIAL_TEST(type, conversions)                                  \
    {                                                              \
        EXPECT(vint, to_int(a), model_##type##_to_int(x));         \
        EXPECT(vuint, to_uint(a), model_##type##_to_uint(x));      \
        EXPECT(vlong, to_long(a), model_to_long(x));               \
        EXPECT(vulong, to_ulong(a), model_to_ulong(x));            \
        EXPECT(vfloat, to_float(a), (float)x);                     \
        EXPECT(vdouble, to_double(a), (double)x);                  \
        EXPECT(v##type, splat(b[9]), b[9]);                        \
    }
TEST_REALS(float)
TEST_REALS(double)

static uint64_t reversed(uint64_t x, int width)
{
    uint64_t result = 0;
    for (int bit = 0; bit < width; bit++)
        result = result << 1 | (x >> bit & 1);
    return result;
}

#define REINTERPRETED(from, to, value) \
    ((union {                          \
         from given;                   \
         to taken;                     \
     }){value}                         \
         .taken)

TRIAL_TEST(uint, bits)
{
    EXPECT(vint, __popc(a), __builtin_popcount(x));
    EXPECT(vint, __clz(a), x ? __builtin_clz(x) : 32);
    EXPECT(vint, __ffs(a), __builtin_ffs((int)x));
    EXPECT(vuint, __brev(a), reversed(x, 32));
    EXPECT(vint, __mulhi(a, b), (int64_t)(int)x * (int)y >> 32);
    EXPECT(vuint, __umulhi(a, b), (uint64_t)x * y >> 32);
    EXPECT(vfloat, __uint_as_float(a), REINTERPRETED(unsigned, float, x));
    EXPECT(vint, __float_as_int(__int_as_float(a)), x);
    EXPECT(vuint, __float_as_uint(to_float(a)), REINTERPRETED(float, unsigned, x));
}

TRIAL_TEST(ulong, bits)
{
    EXPECT(vint, __popcll(a), __builtin_popcountll(x));
    EXPECT(vint, __clzll(a), x ? __builtin_clzll(x) : 64);
    EXPECT(vint, __ffsll(a), __builtin_ffsll((int64_t)x));
    EXPECT(vulong, __brevll(a), reversed(x, 64));
    EXPECT(vlong, __mul64hi(a, b), (__int128)(int64_t)x * (int64_t)y >> 64);
    EXPECT(vulong, __umul64hi(a, b), (unsigned __int128)x * y >> 64);
    EXPECT(vdouble, __longlong_as_double(a), REINTERPRETED(uint64_t, double, x));
    EXPECT(vlong, __double_as_longlong(to_double(a)), REINTERPRETED(double, int64_t, x));
}

TRIAL_TEST(int, mixed_operands_convert_as_in_c)
{
    EXPECT(vuint, min(a, to_uint(b)), (unsigned)x < (unsigned)y ? x : y);
    EXPECT(vlong, max(a, 1LL << 20), x > 1 << 20 ? x : 1 << 20);
    EXPECT(vfloat, max(a, 0.5f), x > 0 ? (float)x : 0.5f);
    EXPECT(vdouble, select(a > b, to_double(a), b), x > y ? x : y);
    EXPECT(vint, select(to_double(a) > to_double(b), a, b), x > y ? x : y);
    EXPECT(vint, select(b[0] > 0, a, b), b[0] > 0 ? x : y);
}

Test(scalars, give_scalars)
{
    volatile int zero = 0;
    cr_assert(HAS_TYPE(min(1, 2), int) && HAS_TYPE(max(1, 2.0), double) && HAS_TYPE(abs(-1), int));
    cr_assert(min(3, -2) == -2 && max(1, 2.5) == 2.5 && abs(-4) == 4 && select(zero, 1, 2) == 2);
    cr_assert(divide(5, zero) == -1 && divide(INT32_MIN, zero - 1) == INT32_MIN);
    cr_assert(shift_left(1, zero + 32) == 0 && shift_right(-8, zero + 99) == -1);
    cr_assert(__popc(0xf0f0) == 8 && __clz(zero) == 32 && __float_as_int(1.0f) == 0x3f800000);
}
