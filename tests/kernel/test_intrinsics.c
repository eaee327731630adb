/* CUDA's floating-point intrinsics, and how the math macros treat their operands. */
#include "harness.h"
#include "math_oracle.h"
#include "model.h"

enum { WARPS = 2000 };

static vfloat between(double low, double high)
{
    vfloat x;
    EACH_LANE (lane)
        x[lane] = random_between(&seed, low, high);
    return x;
}

static double ulps(float value, exact truth)
{
    return ulps_from(value, truth, &float_format);
}

static bool same(double a, double b)
{
    return ulps_from(a, b, &double_format) == 0;
}

#define CHECK_LANE(condition, operand) CHECK(condition, "for %a", (double)(operand)[lane])

Test(intrinsics, fast_exponentials)
{
    for (int i = 0; i < WARPS; i++) {
        vfloat x = i % 2 ? between(-105, 90) : between(-2, 2), e = __expf(x), ten = __exp10f(x);
        EACH_LANE (lane) {
            CHECK_LANE(ulps(e[lane], exp(x[lane])) <= 2 + floor(fabs(1.173 * x[lane])), x);
            CHECK_LANE(ulps(ten[lane], pow(10, x[lane])) <= 2 + floor(fabs(2.97 * x[lane])), x);
        }
    }
    cr_assert(__expf(0) == 1 && __expf(-INFINITY) == 0 && __expf(INFINITY) == INFINITY);
    cr_assert(isnan(__expf(NAN)));
}

static bool log_is_close(float x, float value, double truth, double error_bits, int most_ulps)
{
    if (x >= 0.5f && x <= 2)
        return fabs(value - truth) <= exp2(error_bits);
    return ulps(value, truth) <= most_ulps;
}

Test(intrinsics, fast_logarithms)
{
    for (int i = 0; i < WARPS; i++) {
        vfloat x = exp2f(i % 4 ? between(-3, 3) : between(-155, 130));
        vfloat e = __logf(x), two = __log2f(x), ten = __log10f(x), power = __powf(x, 1.5f);
        EACH_LANE (lane) {
            CHECK_LANE(log_is_close(x[lane], e[lane], log(x[lane]), -21.41, 3), x);
            CHECK_LANE(log_is_close(x[lane], two[lane], log2(x[lane]), -22, 2), x);
            CHECK_LANE(log_is_close(x[lane], ten[lane], log10(x[lane]), -24, 3), x);
            CHECK_LANE(ulps(power[lane], exp2(1.5f * two[lane])) <= 2, x);
        }
    }
    cr_assert(__logf(1) == 0 && __log2f(8) == 3 && isnan(__logf(-1)) && isnan(__logf(NAN)));
}

Test(intrinsics, fast_waves)
{
    for (int i = 0; i < WARPS; i++) {
        vfloat x = between(-M_PI, M_PI), sine, cosine, tangent = __tanf(x), curve = __tanhf(x);
        __sincosf(x, &sine, &cosine);
        vfloat far = exp2f(between(0, 127)), far_sine = __sinf(far), far_cosine = __cosf(far);
        EACH_LANE (lane) {
            CHECK_LANE(fabs(sine[lane] - sin(x[lane])) <= exp2(-21.41), x);
            CHECK_LANE(fabs(cosine[lane] - cos(x[lane])) <= exp2(-21.19), x);
            CHECK_LANE(ulps(tangent[lane], (double)sine[lane] / cosine[lane]) <= 2, x);
            CHECK_LANE(fabs(curve[lane] - tanh(x[lane])) <= 0x1p-11 * fabs(tanh(x[lane])), x);
            CHECK_LANE(fabsf(far_sine[lane]) <= 1 && fabsf(far_cosine[lane]) <= 1, far);
        }
    }
    cr_assert(__sinf(0) == 0 && __cosf(0) == 1 && isnan(__sinf(INFINITY)) && isnan(__cosf(NAN)));
}

Test(intrinsics, fast_division_gives_up_on_the_largest_divisors)
{
    cr_assert(__fdividef(1, 3) == 1.0f / 3 && __fdividef(0x1p126f, -0x1p126f) == -1);
    cr_assert(__fdividef(0x1p127f, 0x1p127f) == 0 && isnan(__fdividef(INFINITY, 0x1p127f)));
}

Test(intrinsics, saturate)
{
    vfloat x = {-1, -0.0f, 0.25f, 1, 7, INFINITY, -INFINITY, NAN}, got = __saturatef(x);
    vfloat want = {0, 0, 0.25f, 1, 1, 1, 0, 0};
    EACH_LANE (lane)
        CHECK_LANE(same(got[lane], want[lane]), x);
}

/* The square of 1 + h is 1 + 2h + h^2, and only a fused operation keeps the last term. */
#define TEST_NEVER_FUSED(type, h, add, subtract, multiply, fused)                                  \
    Test(intrinsics, type##_operations_are_fused_only_on_request)                                  \
    {                                                                                              \
        static volatile type first = 1 + (h), second = 1 + (h), third = 1 + (h), fourth = 1 + (h); \
        const type near = 1 + 2 * (h);                                                             \
        v##type a = splat(first), b = splat(second), c = splat(third);                             \
        type scalar = fourth;                                                                      \
        cr_assert((multiply(a, a) - near)[7] == 0);                                                \
        cr_assert(add(b *b, -near)[7] == 0);                                                       \
        cr_assert(subtract(near, c *c)[7] == 0);                                                   \
        cr_assert(multiply(scalar, scalar) - near == 0);                                           \
        cr_assert(fused(a, a, -near)[31] == (h) * (h));                                            \
    }
TEST_NEVER_FUSED(float, 0x1p-13f, __fadd_rn, __fsub_rn, __fmul_rn, __fmaf_rn)
TEST_NEVER_FUSED(double, 0x1p-28, __dadd_rn, __dsub_rn, __dmul_rn, __fma_rn)

Test(intrinsics, single_operations_are_correctly_rounded)
{
    for (int i = 0; i < WARPS; i++) {
        vfloat x = between(0, 9), y = between(-9, 9), z = between(-9, 9);
        vfloat quotient = __fdiv_rn(x, y), inverse = __frcp_rn(y), root = __fsqrt_rn(x);
        vdouble wide = __ddiv_rn(x, y), wide_inverse = __drcp_rn(y), wide_root = __dsqrt_rn(x);
        vfloat fused = fmaf(x, y, z);
        vdouble wide_fused = fma(wide, y, z);
        EACH_LANE (lane) {
            double a = x[lane], b = y[lane];
            CHECK_LANE(wide[lane] == a / b && quotient[lane] == (float)(a / b), x);
            CHECK_LANE(wide_inverse[lane] == 1 / b && inverse[lane] == (float)(1 / b), y);
            CHECK_LANE(wide_root[lane] == sqrt(a) && root[lane] == (float)sqrt(a), x);
            CHECK_LANE(fused[lane] == fmaf(x[lane], y[lane], z[lane]), x);
            CHECK_LANE(wide_fused[lane] == fma(a / b, b, z[lane]), x);
        }
    }
}

static const vdouble awkward = {
    0,        -0.0,      0.5,     -0.5,         1.5,           -1.5,   2.5,   -2.5,         0.7,
    -0.7,     1e-40,     -1e-40,  0x1p31 - 0.5, -0x1p31 - 0.5, 0x1p31, 3e9,   0x1p32 - 0.5, 1e10,
    -1e10,    0x1p63,    -0x1p63, 1e19,         0x1p64,        1e30,   -1e30, 1e-310,       1e300,
    INFINITY, -INFINITY, NAN,     -NAN,         8388607.5,
};

#define CHECK_ROUNDING(intrinsic, x, model, rounding)               \
    do {                                                            \
        __auto_type got = intrinsic(x);                             \
        EACH_LANE (lane)                                            \
            CHECK_LANE(got[lane] == model(rounding((x)[lane])), x); \
    } while (0)
#define CHECK_ROUNDINGS(stem, x, model)         \
    CHECK_ROUNDING(stem##_rn, x, model, rint);  \
    CHECK_ROUNDING(stem##_rz, x, model, trunc); \
    CHECK_ROUNDING(stem##_ru, x, model, ceil);  \
    CHECK_ROUNDING(stem##_rd, x, model, floor)

Test(intrinsics, conversions_round_as_named_and_saturate)
{
    vfloat narrow = to_float(awkward);
    CHECK_ROUNDINGS(__float2int, narrow, model_float_to_int);
    CHECK_ROUNDINGS(__float2uint, narrow, model_float_to_uint);
    CHECK_ROUNDINGS(__float2ll, narrow, model_to_long);
    CHECK_ROUNDINGS(__float2ull, narrow, model_to_ulong);
    CHECK_ROUNDINGS(__double2int, awkward, model_double_to_int);
    CHECK_ROUNDINGS(__double2uint, awkward, model_double_to_uint);
    CHECK_ROUNDINGS(__double2ll, awkward, model_to_long);
    CHECK_ROUNDINGS(__double2ull, awkward, model_to_ulong);
}

Test(intrinsics, conversions_to_reals_round_to_nearest_even)
{
    cr_assert(__int2float_rn(-16777219) == -16777220.0f && __uint2float_rn(~0u) == 0x1p32f);
    cr_assert(__ll2float_rn(-1) == -1 && __ull2float_rn(~0ull) == 0x1p64f);
    cr_assert(__int2double_rn(-1) == -1 && __uint2double_rn(~0u) == 0x1p32 - 1);
    cr_assert(__ll2double_rn((1ll << 53) + 1) == 0x1p53 && __ull2double_rn(~0ull) == 0x1p64);
    cr_assert(__double2float_rn(splat(0.1))[9] == 0.1f);
}

#define CHECK_CLASS(test, x)                                        \
    do {                                                            \
        __auto_type got = test(x);                                  \
        EACH_LANE (lane)                                            \
            CHECK_LANE(got[lane] == (test((x)[lane]) ? -1 : 0), x); \
    } while (0)
#define CHECK_CLASSES(x)      \
    CHECK_CLASS(isnan, x);    \
    CHECK_CLASS(isinf, x);    \
    CHECK_CLASS(isfinite, x); \
    CHECK_CLASS(signbit, x)

Test(intrinsics, classes)
{
    vfloat narrow = to_float(awkward);
    CHECK_CLASSES(narrow);
    CHECK_CLASSES(awkward);
}

Test(intrinsics, ldexp_rounds_once)
{
    for (int i = 0; i < WARPS; i++) {
        vdouble x = i % 2 ? awkward : to_double(between(-9, 9)) / 3;
        vint n = to_int(between(-1, 1) * exp2f(i % 33));
        vfloat narrow = ldexpf(x, n);
        vdouble wide = ldexp(x, n);
        EACH_LANE (lane) {
            CHECK_LANE(same(narrow[lane], ldexpf((float)x[lane], n[lane])), n);
            CHECK_LANE(same(wide[lane], ldexp(x[lane], n[lane])), n);
        }
    }
}

Test(operands, choose_the_precision)
{
    vfloat f = splat(4.0f);
    vdouble d = splat(4.0);
    vint i = splat(4);
    cr_assert(HAS_TYPE(sqrt(f), vfloat) && HAS_TYPE(sqrt(d), vdouble) &&
              HAS_TYPE(sqrt(i), vdouble));
    cr_assert(HAS_TYPE(sqrtf(d), vfloat) && HAS_TYPE(sqrtf(i), vfloat));
    cr_assert(HAS_TYPE(pow(f, 2.0), vfloat) && HAS_TYPE(pow(f, i), vfloat));
    cr_assert(HAS_TYPE(pow(f, d), vdouble) && HAS_TYPE(ldexp(f, 1), vfloat));
    cr_assert(sqrtf(i)[3] == 2 && powf(2, f)[3] == 16 && fmaf(2, 3, f)[3] == 10);
    cr_assert(ldexpf(3, i)[3] == 48 && ldexp(d, -1)[3] == 2);
}

Test(operands, scalars_give_scalars_from_the_c_library)
{
    volatile float x = 0.7f;
    float (*volatile library_sinf)(float) = sinf;
    cr_assert(HAS_TYPE(sinf(x), float) && HAS_TYPE(sin(x), double) && HAS_TYPE(isnan(x), int));
    cr_assert(HAS_TYPE(rsqrtf(x), float) && HAS_TYPE(rsqrt(x), double));
    cr_assert(HAS_TYPE(__expf(x), float) && HAS_TYPE(__float2int_rn(x), int));
    cr_assert(sinf(x) == library_sinf(x) && isfinite(1.0L) && rsqrt(4) == 0.5);
    double sine, cosine;
    sincos(x, &sine, &cosine);
    cr_assert(sine == sin(x) && cosine == cos(x));
}

#define FOUR_DEEP(f, x) f(f(f(f(x))))

/* Were an operand written out twice, each of these lines would hold 65536 copies of it. */
Test(operands, are_expanded_and_evaluated_once)
{
    int uses = 0;
    vfloat x = splat(-3.0f), sine, cosine;
    x = FOUR_DEEP(fabsf, FOUR_DEEP(rint, FOUR_DEEP(truncf, FOUR_DEEP(ceil, x + (float)uses++))));
    x = FOUR_DEEP(__saturatef, FOUR_DEEP(__frcp_rn, FOUR_DEEP(sqrtf, FOUR_DEEP(fabs, x))));
    sincosf(fmaf(x, uses++, -1), &sine, &cosine);
    cr_assert(uses == 2 && sine[0] == 0 && cosine[0] == 1);
}
