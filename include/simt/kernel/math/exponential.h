/* Exponentials of floats, inline. Not for use by programs. */
#ifndef SIMT_KERNEL_MATH_EXPONENTIAL_H
#define SIMT_KERNEL_MATH_EXPONENTIAL_H

#include <simt/kernel/math/basic.h>

#define SIMT_LN_2_ 0x1.62e43p-1f
#define SIMT_LOG2_E_ 0x1.715476p0f

/* fraction * 2^n, where `rounded` is n + SIMT_ROUNDER_. */
typedef struct simt_power {
    simt_freg fraction, rounded;
} simt_power;

/* For a result that is a normal number. */
SIMT_INLINE_ simt_freg simt_scale_normal(simt_power power)
{
    return (simt_freg)((simt_ureg)power.fraction + ((simt_ureg)power.rounded << 23));
}

/* In two steps, of which only the second can round or overflow. */
SIMT_INLINE_ simt_freg simt_scale_any(simt_power power)
{
    simt_ireg n = (simt_ireg)((simt_ureg)power.rounded << 22) >> 22, half = n >> 1;
    simt_freg first = (simt_freg)((simt_ureg)(half + 127) << 23);
    return power.fraction * first * (simt_freg)((simt_ureg)(n - half + 127) << 23);
}

/* 2^r for |r| <= 1/2. */
SIMT_INLINE_ simt_freg simt_freg_small_exp2(simt_freg r)
{
    return SIMT_POLYNOMIAL_(r, 1, SIMT_LN_2_, 0x1.ebfbdap-3f, 0x1.c6af78p-5f, 0x1.3b2f0ap-7f,
                            0x1.5f0a76p-10f, 0x1.40c3dap-13f);
}

SIMT_INLINE_ simt_power simt_power_exp2(simt_freg x)
{
    simt_freg rounded = x + SIMT_ROUNDER_;
    return (simt_power){simt_freg_small_exp2(x - (rounded - SIMT_ROUNDER_)), rounded};
}

SIMT_INLINE_ simt_power simt_power_exp10(simt_freg x)
{
    const simt_freg log2_10 = simt_freg_of(0x1.a934fp1f), rest = simt_freg_of(0x1.2f346ep-24f);
    simt_freg rounded = simt_freg_mad(x, log2_10, simt_freg_of(SIMT_ROUNDER_));
    simt_freg r =
        simt_freg_mad(x, rest, simt_freg_residual(x, log2_10, -(rounded - SIMT_ROUNDER_)));
    return (simt_power){simt_freg_small_exp2(r), rounded};
}

/* x = n ln 2 + r. The first part of ln 2 is short enough for its product to be exact. */
SIMT_INLINE_ simt_power simt_power_exp(simt_freg x)
{
    simt_freg rounded = simt_freg_mad(x, simt_freg_of(SIMT_LOG2_E_), simt_freg_of(SIMT_ROUNDER_));
    simt_freg n = rounded - SIMT_ROUNDER_;
    simt_freg r = simt_freg_mad(n, simt_freg_of(-0x1.62e4p-1f), x);
    r = simt_freg_mad(n, simt_freg_of(-0x1.7f7d1cp-20f), r);
    return (simt_power){SIMT_POLYNOMIAL_(r, 1, 1, 0x1.fffffap-2f, 0x1.555492p-3f, 0x1.555a02p-5f,
                                         0x1.123996p-7f, 0x1.69788cp-10f),
                        rounded};
}

SIMT_INLINE_ simt_power simt_power_fast_exp(simt_freg x)
{
    const simt_freg log2_e = simt_freg_of(SIMT_LOG2_E_);
    simt_freg rounded = simt_freg_mad(x, log2_e, simt_freg_of(SIMT_ROUNDER_));
    simt_freg r = simt_freg_residual(x, log2_e, -(rounded - SIMT_ROUNDER_));
    return (simt_power){SIMT_POLYNOMIAL_(r, 1, 0x1.62e424p-1f, 0x1.ebf9b4p-3f, 0x1.c6babcp-5f,
                                         0x1.3cecd8p-7f, 0x1.5aab84p-10f),
                        rounded};
}

/* Results are normal for |x| <= `normal`, and zero or infinite beyond `end`. Lanes that far out
 * compute with 0, because some CPUs take a hundred cycles to underflow. */
#define SIMT_DEFINE_EXPONENTIAL_(name, normal, end)                                           \
    SIMT_INLINE_ simt_freg simt_freg_usual_##name(simt_freg x)                                \
    {                                                                                         \
        return simt_scale_normal(simt_power_##name(x));                                       \
    }                                                                                         \
    SIMT_INLINE_ simt_freg simt_freg_any_##name(simt_freg x)                                  \
    {                                                                                         \
        simt_ireg far = simt_freg_abs(x) > (end);                                             \
        simt_freg near = simt_scale_any(simt_power_##name((simt_freg)((simt_ireg)x & ~far))); \
        return simt_freg_pick(far, (simt_freg)((simt_ireg)simt_freg_of(INFINITY) & (x > 0)),  \
                              near);                                                          \
    }                                                                                         \
    SIMT_DEFINE_TWO_PATHS_(name, simt_any_beyond(x, normal), simt_freg_usual_##name,          \
                           simt_freg_any_##name)
SIMT_DEFINE_EXPONENTIAL_(exp, 87, 104)
SIMT_DEFINE_EXPONENTIAL_(fast_exp, 87, 104)
SIMT_DEFINE_EXPONENTIAL_(exp2, 126, 150)
SIMT_DEFINE_EXPONENTIAL_(exp10, 37.5f, 45.25f)

#endif
