/* Reference values for the math tests, and the measure of an error. */
#ifndef TESTS_MATH_ORACLE_H
#define TESTS_MATH_ORACLE_H

#include <math.h>

typedef long double exact;

typedef struct format {
    const char *name;
    int least_exponent, overflow_exponent;
} format;

extern const format float_format, double_format;

/* How many numbers of the format lie from `value` to the correctly rounded `truth`. Infinite if
 * just one is a NaN, or if they are zeros of opposite sign. */
double ulps_from(double value, exact truth, const format *of);

/* What the C library lacks, or has only in some versions, or leaves open for zeros. */
#define sqrtl(x) sqrt((double)(x)) /* In long double these two would be rounded twice. */
#define fdiml(x, y) fdim((double)(x), (double)(y))
#define rsqrtl reference_rsqrt
#define sinpil reference_sinpi
#define cospil reference_cospi
#define exp10l reference_exp10
#define erfinvl reference_erfinv
#define normcdfl reference_normcdf
#define fminl reference_fmin
#define fmaxl reference_fmax
exact rsqrtl(exact x), sinpil(exact x), cospil(exact x), exp10l(exact x), erfinvl(exact x),
    normcdfl(exact x), fminl(exact x, exact y), fmaxl(exact x, exact y);

#endif
