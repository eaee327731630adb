/* Powers of floats, inline. Not for use by programs. */
#ifndef SIMT_KERNEL_MATH_POWER_H
#define SIMT_KERNEL_MATH_POWER_H

#include <simt/kernel/math/logarithm.h>

/* 2^(y (e + log2(1 + f))). In double, since an error in the exponent is magnified a hundredfold.
 * That also leaves exact powers exact. */
SIMT_INLINE_ simt_dreg simt_dreg_power(simt_dreg f, simt_dreg e, simt_dreg y)
{
    typedef uint64_t bits __attribute__((vector_size(sizeof(simt_dreg))));
    const double rounder = 0x1.8p52;
    simt_dreg q = f / (f + 2), square = q * q;
    simt_dreg log2_x = simt_dreg_mad(
        q,
        SIMT_DOUBLE_POLYNOMIAL_(square, 0x1.71547652bed3fp+1, 0x1.ec709d1386a21p-1,
                                0x1.27777f743fd2ap-1, 0x1.a58db7e780fbfp-2, 0x1.5ce55aa89f44cp-2),
        e);
    simt_dreg rounded = simt_dreg_mad(y, log2_x, rounder - (simt_dreg){0});
    simt_dreg r = simt_dreg_mad(y, log2_x, rounder - rounded);
    simt_dreg fraction = SIMT_DOUBLE_POLYNOMIAL_(r, 1, 0x1.62e4302fc626ep-1, 0x1.ebfbe00e63baep-3,
                                                 0x1.c6af6cdbbdcc7p-5, 0x1.3b2a53045179ap-7,
                                                 0x1.5f0890162a90ap-10, 0x1.4413896e1ad27p-13);
    return (simt_dreg)((bits)fraction + ((bits)rounded << 52));
}

/* Right while the power is within the range of doubles. */
SIMT_INLINE_ simt_freg simt_split_pow(simt_split x, simt_freg y)
{
    union {
        simt_dreg_pair both;
        simt_dreg half[2];
    } f = {__builtin_convertvector(x.f, simt_dreg_pair)},
      e = {__builtin_convertvector(x.e, simt_dreg_pair)},
      power = {__builtin_convertvector(y, simt_dreg_pair)};
    SIMT_TWICE_(h, 0, power.half[h] = simt_dreg_power(f.half[h], e.half[h], power.half[h]))
    return __builtin_convertvector(power.both, simt_freg);
}

/* A rough logarithm tells which lanes are far out of range, or not a number. */
SIMT_INLINE_ simt_freg simt_freg_any_pow(simt_freg x, simt_freg y)
{
    simt_freg a = simt_freg_abs(x), rough = y * simt_freg_any_fast_log2(a);
    simt_freg result =
        simt_freg_pick(simt_freg_abs(rough) < 200, simt_split_pow(simt_split_any(a), y),
                       simt_freg_any_exp2(rough));
    simt_ireg is_whole = simt_freg_trunc(y) == y;
    simt_ireg is_odd = is_whole & (simt_freg_trunc(0.5f * y) != 0.5f * y);
    result = simt_freg_pick((y == 0) | (x == 1) | ((x == -1) & is_whole), simt_freg_of(1), result);
    result = simt_freg_flip(result, (simt_ureg)x & (simt_ureg)is_odd);
    return simt_freg_pick((x < 0) & (x > -INFINITY) & ~is_whole, simt_freg_of(NAN), result);
}
SIMT_DEFINE_BINARY_MAP_(any_pow, simt_freg_any_pow)

SIMT_OUTLINE_ vfloat simt_rare_pow_float(vfloat x, vfloat y)
{
    return simt_any_pow_float(x, y);
}

SIMT_INLINE_ simt_freg simt_freg_usual_pow(simt_freg x, simt_freg y)
{
    return simt_split_pow(simt_split_normal(x), y);
}
SIMT_DEFINE_BINARY_MAP_(usual_pow, simt_freg_usual_pow)

/* At least the magnitude of the power's exponent. */
SIMT_INLINE_ simt_freg simt_freg_pow_reach(simt_freg x, simt_freg y)
{
    return y * (simt_freg_abs(simt_split_normal(x).e) + 0.5f);
}
SIMT_DEFINE_BINARY_MAP_(pow_reach, simt_freg_pow_reach)

SIMT_INLINE_ vfloat simt_pow_float(vfloat x, vfloat y)
{
    if (SIMT_UNLIKELY_(simt_any_not_positive_normal(x) ||
                       simt_any_beyond(simt_pow_reach_float(x, y), 1000)))
        return simt_rare_pow_float(x, y);
    return simt_usual_pow_float(x, y);
}

SIMT_INLINE_ vfloat simt_fast_pow_float(vfloat x, vfloat y)
{
    return simt_exp2_float(simt_multiply_float(y, simt_fast_log2_float(x)));
}

#endif
