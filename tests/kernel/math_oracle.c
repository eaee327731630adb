#include "math_oracle.h"

#include <stdint.h>
#include <string.h>

static const exact pi = 3.14159265358979323846264338327950288L;

const format float_format = {"float", -149, 128}, double_format = {"double", -1074, 1024};

/* Numbers the format's values in order. */
static int64_t ordinal(double x, const format *of)
{
    double magnitude = fabs(x);
    float narrow = (float)magnitude;
    int32_t narrow_bits;
    int64_t bits;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    memcpy(&bits, &magnitude, sizeof magnitude);
    return (of == &float_format ? narrow_bits : bits) * (signbit(x) ? -1 : 1);
}

double ulps_from(double value, exact truth, const format *of)
{
    double nearest = of == &float_format ? (float)truth : (double)truth;
    if (isnan(value) || isnan(nearest))
        return isnan(value) && isnan(nearest) ? 0 : INFINITY;
    if (value == 0 && nearest == 0)
        return !signbit(value) == !signbit(nearest) ? 0 : INFINITY;
    return fabs((double)((__int128)ordinal(value, of) - ordinal(nearest, of)));
}

exact rsqrtl(exact x)
{
    return 1 / (sqrtl)(x);
}

exact sinpil(exact x)
{
    exact turn = remainderl(x, 2);
    if (fabsl(turn) > 0.5L)
        turn = copysignl(1, turn) - turn;
    return turn == 0 ? copysignl(0, x) : sinl(pi * turn);
}

exact cospil(exact x)
{
    return sinl(pi * (0.5L - fabsl(remainderl(x, 2))));
}

exact exp10l(exact x)
{
    return powl(10, x);
}

/* Newton's method. It climbs from 0 without overshooting, since erf is concave there. */
exact erfinvl(exact x)
{
    exact target = fabsl(x);
    if (!(target < 1))
        return target == 1 ? x * INFINITY : NAN;
    exact y = 0, step;
    do {
        exact shortfall = target < 0.5L ? target - erfl(y) : erfcl(y) - (1 - target);
        step = shortfall * (sqrtl)(pi) / 2 * expl(y * y);
        y += step;
    } while (step > y * 1e-12L);
    return copysignl(y, x);
}

/* The second term restores what rounding z loses, which erfc would magnify. */
exact normcdfl(exact x)
{
    const exact root_half = 0x1.6a09e667f3bcdp-1, root_half_rest = -0x1.bdd3413b26456p-55;
    exact z = -x * root_half;
    if (!(fabsl(z) < 30))
        return erfcl(z) / 2;
    exact lost = fmal(-x, root_half, -z) - x * root_half_rest;
    return erfcl(z) / 2 - lost * expl(-z * z) / (sqrtl)(pi);
}

exact fminl(exact x, exact y)
{
    return isnan(y) || x < y || (x == y && signbit(x)) ? x : y;
}

exact fmaxl(exact x, exact y)
{
    return -fminl(-x, -y);
}
