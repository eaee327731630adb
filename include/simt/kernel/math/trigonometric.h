/* Sine and cosine of floats, inline. Not for use by programs. */
#ifndef SIMT_KERNEL_MATH_TRIGONOMETRIC_H
#define SIMT_KERNEL_MATH_TRIGONOMETRIC_H

#include <simt/isa/math_sleef.h>
#include <simt/kernel/math/basic.h>

#define SIMT_1_OVER_PI_ 0x1.45f306p-2f

/* Rounding can carry a sine just past 1, where sqrtf(1 - s * s) would be a NaN. The
 * coefficients are nudged so that the peak reaches 1, and with fused arithmetic stops there. */
SIMT_INLINE_ simt_freg simt_freg_within_one(simt_freg x)
{
    if (SIMT_ISA_FUSES)
        return x;
    x = simt_freg_pick(x > 1, simt_freg_of(1), x);
    return simt_freg_pick(x < -1, simt_freg_of(-1), x);
}

/* sin(x - n pi), where n has been chosen to bring the angle within a quarter turn of 0. */
SIMT_INLINE_ simt_freg simt_freg_reduced_sin(simt_freg x, simt_freg n)
{
    simt_freg r = simt_freg_residual(n, simt_freg_of(-0x1.921fb6p1f), x);
    r = simt_freg_residual(n, simt_freg_of(0x1.777a5cp-24f), r);
    r = simt_freg_mad(n, simt_freg_of(0x1.ee59dap-49f), r);
    simt_freg square = r * r;
    simt_freg rest = SIMT_POLYNOMIAL_(square, -0x1.55554cp-3f, 0x1.110ed4p-7f, -0x1.9f6f24p-13f,
                                      SIMT_ISA_FUSES ? 0x1.5da12ep-19f : 0x1.5da836p-19f);
    return simt_freg_within_one(simt_freg_mad(square * rest, r, r));
}

SIMT_INLINE_ simt_freg simt_freg_usual_sin(simt_freg x)
{
    simt_freg angle = simt_freg_abs(x);
    simt_freg rounded =
        simt_freg_mad(angle, simt_freg_of(SIMT_1_OVER_PI_), simt_freg_of(SIMT_ROUNDER_));
    simt_freg sine = simt_freg_reduced_sin(angle, rounded - SIMT_ROUNDER_);
    return simt_freg_flip(sine, (simt_ureg)x ^ (simt_ureg)rounded << 31);
}

SIMT_INLINE_ simt_freg simt_freg_usual_cos(simt_freg x)
{
    simt_freg angle = simt_freg_abs(x);
    simt_freg rounded =
        simt_freg_mad(angle, simt_freg_of(SIMT_1_OVER_PI_), simt_freg_of(0.5f)) + SIMT_ROUNDER_;
    simt_freg sine = simt_freg_reduced_sin(angle, rounded - SIMT_ROUNDER_ - 0.5f);
    return simt_freg_flip(sine, (simt_ureg)rounded << 31);
}

/* Larger angles need more digits of pi, which SLEEF has. */
#define SIMT_USUAL_ANGLE_ 1e5f
#define SIMT_DEFINE_WAVE_(name)                                                                 \
    SIMT_INLINE_ simt_freg simt_freg_any_##name(simt_freg x)                                    \
    {                                                                                           \
        extern simt_freg SIMT_SLEEF_float_(name, u10)(simt_freg);                               \
        simt_freg far = SIMT_SLEEF_float_(name, u10)(x);                                        \
        return simt_freg_pick(simt_freg_abs(x) <= SIMT_USUAL_ANGLE_, simt_freg_usual_##name(x), \
                              far);                                                             \
    }                                                                                           \
    SIMT_DEFINE_TWO_PATHS_(name, simt_any_beyond(x, SIMT_USUAL_ANGLE_), simt_freg_usual_##name, \
                           simt_freg_any_##name)
SIMT_DEFINE_WAVE_(sin)
SIMT_DEFINE_WAVE_(cos)

/* The fast versions work in half turns, as a GPU does: they lose accuracy as the angle grows, but
 * stay within [-1, 1] with no test. The angle is pi (n + r), and `odd` has n's parity on top. */
typedef struct simt_half_turns {
    simt_freg r;
    simt_ureg odd;
} simt_half_turns;

SIMT_INLINE_ simt_half_turns simt_half_turns_of(simt_freg x)
{
    simt_freg turns = x * SIMT_1_OVER_PI_;
    SIMT_HIDE_(turns);
    simt_freg n = simt_freg_rint(turns);
    return (simt_half_turns){turns - n, (simt_ureg)(n + SIMT_ROUNDER_) << 31};
}

SIMT_INLINE_ simt_freg simt_freg_small_sinpi(simt_freg r)
{
    simt_freg square = r * r;
    simt_freg sine = r * SIMT_POLYNOMIAL_(square, 0x1.921fb4p1f, -0x1.4abba2p2f, 0x1.466504p1f,
                                          -0x1.31fbfp-1f, 0x1.3911f8p-4f);
    return simt_freg_within_one(sine);
}

SIMT_INLINE_ simt_freg simt_freg_fast_sin(simt_freg x)
{
    simt_half_turns angle = simt_half_turns_of(x);
    return simt_freg_flip(simt_freg_small_sinpi(angle.r), angle.odd);
}

SIMT_INLINE_ simt_freg simt_freg_fast_cos(simt_freg x)
{
    simt_half_turns angle = simt_half_turns_of(x);
    return simt_freg_flip(simt_freg_small_sinpi(0.5f - simt_freg_abs(angle.r)), angle.odd);
}

SIMT_DEFINE_MAP_(fast_sin, float, simt_freg_fast_sin)
SIMT_DEFINE_MAP_(fast_cos, float, simt_freg_fast_cos)

SIMT_INLINE_ vfloat simt_fast_tan_float(vfloat x)
{
    return simt_fast_sin_float(x) / simt_fast_cos_float(x);
}

#endif
