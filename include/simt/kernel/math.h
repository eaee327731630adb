/* CUDA's math functions, for lanes and for scalars.
 *
 * A name that ends in f converts its operands to float. The others work in float if some operand is
 * a vfloat and none is a vdouble, and otherwise in double. Scalars beside lanes are broadcast. If
 * every operand is a scalar so is the result, and a function of <math.h> is that very function.
 *
 * Results are within CUDA's error bounds, which docs/math.md lists. No function traps, and no
 * lane's result depends on another's, so inactive lanes may hold anything. */
#ifndef SIMT_KERNEL_MATH_H
#define SIMT_KERNEL_MATH_H

#include <simt/kernel/math/arc.h>
#include <simt/kernel/math/basic.h>
#include <simt/kernel/math/dispatch.h>
#include <simt/kernel/math/exponential.h>
#include <simt/kernel/math/intrinsics.h>
#include <simt/kernel/math/library.h>
#include <simt/kernel/math/logarithm.h>
#include <simt/kernel/math/power.h>
#include <simt/kernel/math/sigmoid.h>
#include <simt/kernel/math/trigonometric.h>

/* Exact, or correctly rounded. fmin and fmax ignore one NaN, and put -0 before +0 in lanes. */
#define fabsf(x) SIMT_LIBM_FLOAT_(fabsf, abs, x)
#define fabs(x) SIMT_LIBM_(fabs, abs, x)
#define copysignf(x, y) SIMT_LIBM_FLOAT_(copysignf, copysign, x, y)
#define copysign(x, y) SIMT_LIBM_(copysign, copysign, x, y)
#define fminf(x, y) SIMT_LIBM_FLOAT_(fminf, min, x, y)
#define fmin(x, y) SIMT_LIBM_(fmin, min, x, y)
#define fmaxf(x, y) SIMT_LIBM_FLOAT_(fmaxf, max, x, y)
#define fmax(x, y) SIMT_LIBM_(fmax, max, x, y)
#define fdimf(x, y) SIMT_LIBM_FLOAT_(fdimf, fdim, x, y)
#define fdim(x, y) SIMT_LIBM_(fdim, fdim, x, y)
#define fmaf(x, y, z) SIMT_LIBM_FLOAT_(fmaf, fma, x, y, z)
#define fma(x, y, z) SIMT_LIBM_(fma, fma, x, y, z)
#define floorf(x) SIMT_LIBM_FLOAT_(floorf, floor, x)
#define floor(x) SIMT_LIBM_(floor, floor, x)
#define ceilf(x) SIMT_LIBM_FLOAT_(ceilf, ceil, x)
#define ceil(x) SIMT_LIBM_(ceil, ceil, x)
#define truncf(x) SIMT_LIBM_FLOAT_(truncf, trunc, x)
#define trunc(x) SIMT_LIBM_(trunc, trunc, x)
#define roundf(x) SIMT_LIBM_FLOAT_(roundf, round, x)
#define round(x) SIMT_LIBM_(round, round, x)
#define rintf(x) SIMT_LIBM_FLOAT_(rintf, rint, x)
#define rint(x) SIMT_LIBM_(rint, rint, x)
#define nearbyintf(x) SIMT_LIBM_FLOAT_(nearbyintf, rint, x)
#define nearbyint(x) SIMT_LIBM_(nearbyint, rint, x)
#define fmodf(x, y) SIMT_LIBM_FLOAT_(fmodf, fmod, x, y)
#define fmod(x, y) SIMT_LIBM_(fmod, fmod, x, y)
#define remainderf(x, y) SIMT_LIBM_FLOAT_(remainderf, remainder, x, y)
#define remainder(x, y) SIMT_LIBM_(remainder, remainder, x, y)
#define ldexpf(x, n) SIMT_LDEXP_(ldexpf, SIMT_IN_FLOAT_, x, n)
#define ldexp(x, n) SIMT_LDEXP_(ldexp, SIMT_IN_EITHER_, x, n)

/* Roots and powers. */
#define sqrtf(x) SIMT_LIBM_FLOAT_(sqrtf, sqrt, x)
#define sqrt(x) SIMT_LIBM_(sqrt, sqrt, x)
#define rsqrtf(x) SIMT_OWN_FLOAT_(rsqrt, x)
#define rsqrt(x) SIMT_OWN_(rsqrt, x)
#define cbrtf(x) SIMT_LIBM_FLOAT_(cbrtf, cbrt, x)
#define cbrt(x) SIMT_LIBM_(cbrt, cbrt, x)
#define hypotf(x, y) SIMT_LIBM_FLOAT_(hypotf, hypot, x, y)
#define hypot(x, y) SIMT_LIBM_(hypot, hypot, x, y)
#define powf(x, y) SIMT_LIBM_FLOAT_(powf, pow, x, y)
#define pow(x, y) SIMT_LIBM_(pow, pow, x, y)

/* Exponentials and logarithms. */
#define expf(x) SIMT_LIBM_FLOAT_(expf, exp, x)
#define exp(x) SIMT_LIBM_(exp, exp, x)
#define exp2f(x) SIMT_LIBM_FLOAT_(exp2f, exp2, x)
#define exp2(x) SIMT_LIBM_(exp2, exp2, x)
#define exp10f(x) SIMT_OWN_FLOAT_(exp10, x)
#define exp10(x) SIMT_OWN_(exp10, x)
#define expm1f(x) SIMT_LIBM_FLOAT_(expm1f, expm1, x)
#define expm1(x) SIMT_LIBM_(expm1, expm1, x)
#define logf(x) SIMT_LIBM_FLOAT_(logf, log, x)
#define log(x) SIMT_LIBM_(log, log, x)
#define log2f(x) SIMT_LIBM_FLOAT_(log2f, log2, x)
#define log2(x) SIMT_LIBM_(log2, log2, x)
#define log10f(x) SIMT_LIBM_FLOAT_(log10f, log10, x)
#define log10(x) SIMT_LIBM_(log10, log10, x)
#define log1pf(x) SIMT_LIBM_FLOAT_(log1pf, log1p, x)
#define log1p(x) SIMT_LIBM_(log1p, log1p, x)

/* Trigonometric and hyperbolic functions. */
#define sinf(x) SIMT_LIBM_FLOAT_(sinf, sin, x)
#define sin(x) SIMT_LIBM_(sin, sin, x)
#define cosf(x) SIMT_LIBM_FLOAT_(cosf, cos, x)
#define cos(x) SIMT_LIBM_(cos, cos, x)
#define tanf(x) SIMT_LIBM_FLOAT_(tanf, tan, x)
#define tan(x) SIMT_LIBM_(tan, tan, x)
#define sinpif(x) SIMT_OWN_FLOAT_(sinpi, x)
#define sinpi(x) SIMT_OWN_(sinpi, x)
#define cospif(x) SIMT_OWN_FLOAT_(cospi, x)
#define cospi(x) SIMT_OWN_(cospi, x)
#define asinf(x) SIMT_LIBM_FLOAT_(asinf, asin, x)
#define asin(x) SIMT_LIBM_(asin, asin, x)
#define acosf(x) SIMT_LIBM_FLOAT_(acosf, acos, x)
#define acos(x) SIMT_LIBM_(acos, acos, x)
#define atanf(x) SIMT_LIBM_FLOAT_(atanf, atan, x)
#define atan(x) SIMT_LIBM_(atan, atan, x)
#define atan2f(x, y) SIMT_LIBM_FLOAT_(atan2f, atan2, x, y)
#define atan2(x, y) SIMT_LIBM_(atan2, atan2, x, y)
#define sinhf(x) SIMT_LIBM_FLOAT_(sinhf, sinh, x)
#define sinh(x) SIMT_LIBM_(sinh, sinh, x)
#define coshf(x) SIMT_LIBM_FLOAT_(coshf, cosh, x)
#define cosh(x) SIMT_LIBM_(cosh, cosh, x)
#define tanhf(x) SIMT_LIBM_FLOAT_(tanhf, tanh, x)
#define tanh(x) SIMT_LIBM_(tanh, tanh, x)
#define asinhf(x) SIMT_LIBM_FLOAT_(asinhf, asinh, x)
#define asinh(x) SIMT_LIBM_(asinh, asinh, x)
#define acoshf(x) SIMT_LIBM_FLOAT_(acoshf, acosh, x)
#define acosh(x) SIMT_LIBM_(acosh, acosh, x)
#define atanhf(x) SIMT_LIBM_FLOAT_(atanhf, atanh, x)
#define atanh(x) SIMT_LIBM_(atanh, atanh, x)

/* These write all lanes of *sine and *cosine, whatever the execution mask. */
#define sincosf(x, sine, cosine) SIMT_BOTH_(sinf, cosf, x, sine, cosine)
#define sincos(x, sine, cosine) SIMT_BOTH_(sin, cos, x, sine, cosine)

/* Special functions. */
#define erff(x) SIMT_LIBM_FLOAT_(erff, erf, x)
#define erf(x) SIMT_LIBM_(erf, erf, x)
#define erfcf(x) SIMT_LIBM_FLOAT_(erfcf, erfc, x)
#define erfc(x) SIMT_LIBM_(erfc, erfc, x)
#define erfinvf(x) SIMT_OWN_FLOAT_(erfinv, x)
#define erfinv(x) SIMT_OWN_(erfinv, x)
#define normcdff(x) SIMT_OWN_FLOAT_(normcdf, x)
#define normcdf(x) SIMT_OWN_(normcdf, x)
#define tgammaf(x) SIMT_LIBM_FLOAT_(tgammaf, tgamma, x)
#define tgamma(x) SIMT_LIBM_(tgamma, tgamma, x)
#define lgammaf(x) SIMT_LIBM_FLOAT_(lgammaf, lgamma, x)
#define lgamma(x) SIMT_LIBM_(lgamma, lgamma, x)

/* For lanes these give -1 or 0, as a comparison does. */
#undef isnan
#undef isinf
#undef isfinite
#undef signbit
#define isnan(x) SIMT_LIBM_(__builtin_isnan, isnan, x)
#define isinf(x) SIMT_LIBM_(__builtin_isinf_sign, isinf, x)
#define isfinite(x) SIMT_LIBM_(__builtin_isfinite, isfinite, x)
#define signbit(x) SIMT_LIBM_(__builtin_signbit, signbit, x)

#endif
