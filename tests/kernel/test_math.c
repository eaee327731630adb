/* Each math function against the C library in long double, and against CUDA's error bounds. */
#include "harness.h"
#include "math_oracle.h"

#include <string.h>

typedef struct function {
    const char *name;
    bool binary;
    int ulps;         /* CUDA's bound for float. The double versions are held to it too. */
    double low, high; /* Where most samples are taken. The rest cover all numbers. */
    exact (*oracle)(exact x, exact y);
    vfloat (*single)(vfloat x, vfloat y);
    vdouble (*twice)(vdouble x, vdouble y);
} function;

/* clang-format off */
#define FUNCTIONS(F)                                                                              \
    F(sqrt, (x), 0, 0, 100)         F(fabs, (x), 0, -9, 9)          F(floor, (x), 0, -9, 9)       \
    F(ceil, (x), 0, -9, 9)          F(trunc, (x), 0, -9, 9)         F(rint, (x), 0, -9, 9)        \
    F(nearbyint, (x), 0, -9, 9)     F(round, (x), 0, -9, 9)         F(copysign, (x, y), 0, -9, 9) \
    F(fmin, (x, y), 0, -9, 9)       F(fmax, (x, y), 0, -9, 9)       F(fdim, (x, y), 0, -9, 9)     \
    F(fmod, (x, y), 0, -99, 99)     F(remainder, (x, y), 0, -99, 99)                              \
    F(log, (x), 1, 0, 3)            F(log2, (x), 1, 0, 3)           F(log1p, (x), 1, -1, 3)       \
    F(expm1, (x), 1, -20, 90)       F(cbrt, (x), 1, -99, 99)        F(sinpi, (x), 1, -9, 9)       \
    F(cospi, (x), 1, -9, 9)         F(exp, (x), 2, -105, 90)        F(exp2, (x), 2, -152, 130)    \
    F(exp10, (x), 2, -46, 40)       F(log10, (x), 2, 0, 3)          F(rsqrt, (x), 2, 0, 4)        \
    F(sin, (x), 2, -99, 99)         F(cos, (x), 2, -99, 99)         F(asin, (x), 2, -1, 1)        \
    F(acos, (x), 2, -1, 1)          F(atan, (x), 2, -9, 9)          F(cosh, (x), 2, -90, 90)      \
    F(tanh, (x), 2, -3, 3)          F(erf, (x), 2, -4, 4)           F(erfinv, (x), 2, -1, 1)      \
    F(atan2, (x, y), 3, -9, 9)      F(hypot, (x, y), 3, -9, 9)      F(sinh, (x), 3, -90, 90)      \
    F(asinh, (x), 3, -9, 9)         F(atanh, (x), 3, -1, 1)         F(tan, (x), 4, -99, 99)       \
    F(pow, (x, y), 4, 0, 30)        F(acosh, (x), 4, 1, 9)          F(erfc, (x), 4, -4, 28)       \
    F(tgamma, (x), 5, -45, 36)      F(normcdf, (x), 5, -15, 6)      F(lgamma, (x), 6, 0, 40)
/* clang-format on */

#define DEFINE(name, arguments, ...)                                          \
    static exact oracle_##name(exact x, __attribute__((unused)) exact y)      \
    {                                                                         \
        return name##l arguments;                                             \
    }                                                                         \
    static vfloat single_##name(vfloat x, __attribute__((unused)) vfloat y)   \
    {                                                                         \
        return name##f arguments;                                             \
    }                                                                         \
    static vdouble twice_##name(vdouble x, __attribute__((unused)) vdouble y) \
    {                                                                         \
        return name arguments;                                                \
    }
FUNCTIONS(DEFINE)

#define ENTRY(name, arguments, ...) \
    {#name, SIMT_COUNT_REST_ arguments, __VA_ARGS__, oracle_##name, single_##name, twice_##name},
static const function functions[] = {FUNCTIONS(ENTRY)};

/* Each is also taken with a minus sign. */
static const double specials[] = {
    0,
    0x1p-1074,
    0x1.8p-1030,
    0x1p-1022,
    0x1p-149,
    0x1.8p-130,
    0x1p-126,
    1e-20,
    0x1.fffffep-2,
    0x1.fffffffffffffp-2,
    0.5,
    0x1.fffffep-1,
    0x1.fffffffffffffp-1,
    1,
    0x1.000002p0,
    1.5,
    M_PI_2,
    2,
    2.5,
    3,
    M_PI,
    26.5,
    37.9,
    87.5,
    88.7,
    89.2,
    103.9,
    127.9,
    128,
    149,
    171.5,
    709.7,
    710.3,
    745,
    1023.9,
    1074,
    0x1.000002p22,
    0x1.fffffep22,
    0x1.000002p23,
    0x1p31,
    1e9 + 0.5,
    0x1p52 + 1,
    1e20,
    0x1.fffffep127,
    1e160,
    1e305,
    0x1.fffffffffffffp1023,
    INFINITY,
    NAN,
};
enum { SPECIALS = 2 * sizeof specials / sizeof *specials };

static double special(int i)
{
    return i % 2 ? -specials[i / 2] : specials[i / 2];
}

/* MATH_WARPS in the environment asks for a longer search. */
static long random_warps(long usual)
{
    const char *text = getenv("MATH_WARPS");
    return text ? strtol(text, NULL, 10) : usual;
}

static double any_number(const format *of)
{
    double magnitude = exp2(random_between(&seed, of->least_exponent, of->overflow_exponent));
    return random_below(&seed, 2) ? magnitude : -magnitude;
}

/* Some warps stay on a function's fast path, and others mix ordinary lanes with rare ones. */
static vdouble sample(const function *f, const format *of)
{
    int kind = random_below(&seed, 4);
    vdouble x;
    EACH_LANE (lane) {
        x[lane] = random_between(&seed, f->low, f->high);
        if (kind == 0)
            x[lane] *= exp2(random_between(&seed, -20, 20));
        else if (kind == 1 && random_below(&seed, 2))
            x[lane] = any_number(of);
    }
    return x;
}

/* lgamma has zeros among the negative numbers, where CUDA states no bound either. */
static bool is_bounded(const function *f, double x)
{
    return f->oracle != oracle_lgamma || !(x > -10.001 && x < -2.264);
}

static vdouble rounded(vdouble x, const format *of)
{
    return of == &float_format ? to_double(to_float(x)) : x;
}

static vdouble evaluate(const function *f, vdouble x, vdouble y, const format *of)
{
    return of == &float_format ? to_double(f->single(to_float(x), to_float(y))) : f->twice(x, y);
}

typedef struct worst_case {
    double ulps, x, y, result;
} worst_case;

static void measure(const function *f, vdouble x, vdouble y, const format *of, worst_case *worst)
{
    x = rounded(x, of);
    y = rounded(y, of);
    vdouble result = evaluate(f, x, y, of);
    EACH_LANE (lane) {
        double ulps = ulps_from(result[lane], f->oracle(x[lane], y[lane]), of);
        if (ulps > worst->ulps && is_bounded(f, x[lane]))
            *worst = (worst_case){ulps, x[lane], y[lane], result[lane]};
    }
}

static void check_accuracy(const function *f, const format *of, long warps)
{
    worst_case worst = {0};
    for (int pair = 0; pair < SPECIALS * SPECIALS; pair += 32) {
        vdouble x, y;
        EACH_LANE (lane) {
            x[lane] = special((pair + lane) % SPECIALS);
            y[lane] = special((pair + lane) / SPECIALS % SPECIALS);
        }
        measure(f, x, y, of, &worst);
        if (!f->binary && pair > SPECIALS)
            break;
    }
    for (long i = 0; i < warps; i++) {
        vdouble x = sample(f, of);
        measure(f, x, sample(f, of), of, &worst);
    }
    cr_log_info("%s in %s: %g ULP", f->name, of->name, worst.ulps);
    cr_expect(worst.ulps <= f->ulps, "%s(%a, %a) in %s is %a, not %La: %g ULP", f->name, worst.x,
              worst.y, of->name, worst.result, f->oracle(worst.x, worst.y), worst.ulps);
}

#define EACH_FUNCTION(f) \
    for (const function *f = functions; f < functions + COUNT_OF(functions); f++)

Test(math, float_is_within_cudas_bounds)
{
    EACH_FUNCTION (f)
        check_accuracy(f, &float_format, random_warps(400));
}

Test(math, double_is_within_the_same_bounds)
{
    EACH_FUNCTION (f)
        check_accuracy(f, &double_format, random_warps(100));
}

/* Inactive lanes hold anything, and may send the warp down a slow path. */
Test(math, a_lane_does_not_depend_on_its_neighbours)
{
    EACH_FUNCTION (f) {
        for (int i = 0; i < SPECIALS; i++) {
            vfloat x = to_float(sample(f, &float_format)), y = x * 0.7f;
            vfloat before = f->single(x, y);
            x[i % 32] = special(i);
            vfloat after = f->single(x, y);
            EACH_LANE (lane) {
                if (lane != i % 32 && ulps_from(after[lane], before[lane], &float_format) != 0)
                    cr_assert_fail("%sf(%a) changes beside %a", f->name, x[lane], special(i));
            }
        }
    }
}

Test(math, powers_that_fit_a_float_are_exact)
{
    vfloat base = to_float(laneIdx - 16), product = splat(1.0f);
    for (int n = 0; n <= 5; n++, product *= base) {
        vfloat power = powf(base, n), positive = powf(fabsf(base) + 1, n),
               root = powf(base * base, 0.5f);
        EACH_LANE (lane)
            CHECK(power[lane] == product[lane] && root[lane] == abs(lane - 16) &&
                      positive[lane] == (float)pow(abs(lane - 16) + 1, n),
                  "%d^%d", lane - 16, n);
    }
}

/* Powers of numbers near 1 magnify the logarithm's error the most. */
Test(math, powers_are_accurate_up_to_overflow)
{
    const function *f = functions;
    while (f->oracle != oracle_pow)
        f++;
    worst_case worst = {0};
    for (long i = 0; i < random_warps(400); i++) {
        vdouble x, y;
        EACH_LANE (lane) {
            x[lane] = 1 + random_between(&seed, -0.5, 1) * exp2(-(double)(i % 20));
            y[lane] = random_between(&seed, -152, 130) / log2(x[lane]);
        }
        measure(f, x, y, &float_format, &worst);
    }
    CHECK(worst.ulps <= 1, "powf(%a, %a) is %a", worst.x, worst.y, worst.result);
}

Test(math, waves_peak_at_exactly_one)
{
    for (int i = -256; i < 256; i++) {
        vfloat off = to_float(32 * i + laneIdx) * 0x1p-23f, x = (float)M_PI_2 + off;
        vfloat peak = max(max(sinf(x), -sinf(-x)), max(cosf(off), max(__sinf(x), __cosf(off))));
        EACH_LANE (lane)
            CHECK(peak[lane] <= 1, "at %a", x[lane]);
    }
    CHECK(cosf(splat(0.0f))[0] == 1 && sinf(splat(M_PI_2))[0] == 1);
}

static uint64_t digest_of(vfloat (*single)(vfloat, vfloat))
{
    uint64_t digest = 0;
    for (unsigned i = 0; i < 1024; i++) {
        vuint scrambled = (to_uint(laneIdx) + 32 * i) * 2654435761u;
        vfloat x = to_float((vint)scrambled >> 8) / (float)(1 << (17 + i % 8));
        vfloat result = single(x, x / 16);
        vuint bits = select(isnan(result), 0u, __float_as_uint(result));
        EACH_LANE (lane)
            digest = digest * 1000003 + bits[lane];
    }
    return digest;
}

/* The inline functions use only operations that IEEE 754 defines to the bit, so one digest holds
 * for every compiler and every back end that fuses. It changes when one of them is rewritten. */
Test(math, inline_functions_give_the_same_bits_everywhere)
{
    if (strcmp(SIMT_ISA_NAME, "sse") == 0)
        cr_skip_test("SSE has no fused multiply-add");
    vfloat (*const singles[])(vfloat, vfloat) = {
        single_exp,  single_exp2, single_exp10,  single_log,     single_log2, single_pow,
        single_sin,  single_cos,  single_asin,   single_acos,    single_atan, single_atan2,
        single_tanh, single_erf,  single_erfinv, single_normcdf,
    };
    unsigned long long digest = 0;
    for (int i = 0; i < COUNT_OF(singles); i++)
        digest = digest * 31 + digest_of(singles[i]);
    CHECK(digest == 0xd88a3a587b216a0, "it is %#llx", digest);
}
