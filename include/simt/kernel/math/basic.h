/* Functions that take an instruction or a few. Not for use by programs. */
#ifndef SIMT_KERNEL_MATH_BASIC_H
#define SIMT_KERNEL_MATH_BASIC_H

#include <simt/kernel/math/registers.h>

/* A comparison of these lanes gives `truth`. `below_half` is the last number before 0.5. */
#define SIMT_DEFINE_BASICS_(type, reg_type, truth, below_half)                               \
    SIMT_DEFINE_MAP_(sqrt, type, reg_type##_sqrt)                                            \
    SIMT_DEFINE_MAP_(floor, type, reg_type##_floor)                                          \
    SIMT_DEFINE_MAP_(ceil, type, reg_type##_ceil)                                            \
    SIMT_DEFINE_MAP_(trunc, type, reg_type##_trunc)                                          \
    SIMT_DEFINE_MAP_(rint, type, reg_type##_rint)                                            \
    SIMT_INLINE_ v##type simt_fma_##type(v##type a, v##type b, v##type c)                    \
    {                                                                                        \
        simt_##type##_regs x = {a}, y = {b}, z = {c};                                        \
        SIMT_FOR_##type##_REGS_(k, x.reg[k] = reg_type##_fma(x.reg[k], y.reg[k], z.reg[k])); \
        return x.lanes;                                                                      \
    }                                                                                        \
    SIMT_INLINE_ v##type simt_unfused_##type(v##type x)                                      \
    {                                                                                        \
        simt_##type##_regs regs = {x};                                                       \
        SIMT_FOR_##type##_REGS_(k, {                                                         \
            reg_type one = regs.reg[k];                                                      \
            SIMT_HIDE_(one);                                                                 \
            regs.reg[k] = one;                                                               \
        });                                                                                  \
        return regs.lanes;                                                                   \
    }                                                                                        \
    SIMT_INLINE_ v##type simt_add_##type(v##type a, v##type b)                               \
    {                                                                                        \
        return simt_unfused_##type(a) + simt_unfused_##type(b);                              \
    }                                                                                        \
    SIMT_INLINE_ v##type simt_subtract_##type(v##type a, v##type b)                          \
    {                                                                                        \
        return simt_unfused_##type(a) - simt_unfused_##type(b);                              \
    }                                                                                        \
    SIMT_INLINE_ v##type simt_multiply_##type(v##type a, v##type b)                          \
    {                                                                                        \
        return simt_unfused_##type(a * b);                                                   \
    }                                                                                        \
    SIMT_INLINE_ v##type simt_quotient_##type(v##type a, v##type b)                          \
    {                                                                                        \
        return simt_unfused_##type(a / b);                                                   \
    }                                                                                        \
    SIMT_INLINE_ v##type simt_reciprocal_##type(v##type x)                                   \
    {                                                                                        \
        return 1 / x;                                                                        \
    }                                                                                        \
    SIMT_INLINE_ v##type simt_copysign_##type(v##type x, v##type sign)                       \
    {                                                                                        \
        return (v##type)((truth)simt_abs_##type(x) |                                         \
                         ((truth)sign ^ (truth)simt_abs_##type(sign)));                      \
    }                                                                                        \
    SIMT_INLINE_ v##type simt_round_##type(v##type x)                                        \
    {                                                                                        \
        v##type nudge = simt_copysign_##type(simt_splat_##type(below_half), x);              \
        return simt_trunc_##type(simt_unfused_##type(x) + nudge);                            \
    }                                                                                        \
    SIMT_INLINE_ v##type simt_fdim_##type(v##type a, v##type b)                              \
    {                                                                                        \
        return (v##type)((truth)simt_subtract_##type(a, b) & ~SIMT_COMPARE_(a, <=, b));      \
    }                                                                                        \
    SIMT_INLINE_ truth simt_isnan_##type(v##type x)                                          \
    {                                                                                        \
        return SIMT_COMPARE_(x, !=, x);                                                      \
    }                                                                                        \
    SIMT_INLINE_ truth simt_isinf_##type(v##type x)                                          \
    {                                                                                        \
        return SIMT_COMPARE_(simt_abs_##type(x), ==, INFINITY);                              \
    }                                                                                        \
    SIMT_INLINE_ truth simt_isfinite_##type(v##type x)                                       \
    {                                                                                        \
        return SIMT_COMPARE_(simt_abs_##type(x), <, INFINITY);                               \
    }                                                                                        \
    SIMT_INLINE_ truth simt_signbit_##type(v##type x)                                        \
    {                                                                                        \
        return (truth)x >> (8 * sizeof(type) - 1);                                           \
    }
SIMT_DEFINE_BASICS_(float, simt_freg, vint, 0x1.fffffep-2f)
SIMT_DEFINE_BASICS_(double, simt_dreg, vlong, 0x1.fffffffffffffp-2)

SIMT_INLINE_ simt_freg simt_freg_saturate(simt_freg x)
{
    simt_freg positive = simt_freg_pick(x > 0, x, simt_freg_of(0));
    return simt_freg_pick(positive < 1, positive, simt_freg_of(1));
}
SIMT_DEFINE_MAP_(saturate, float, simt_freg_saturate)

/* A GPU multiplies by the reciprocal, which it flushes to zero for the largest divisors. */
SIMT_INLINE_ simt_freg simt_freg_fast_divide(simt_freg x, simt_freg y)
{
    return x / simt_freg_pick(simt_freg_abs(y) > 0x1p126f, y * INFINITY, y);
}
SIMT_DEFINE_BINARY_MAP_(fast_divide, simt_freg_fast_divide)

/* With e = 1 - x y^2, the root is y (1 + e/2 + 3e^2/8 + ...). Where the estimate y is of no use
 * (zero, subnormal, infinite or negative x), e is not finite, and so has bit 30 set. */
SIMT_INLINE_ simt_freg simt_freg_rsqrt(simt_freg x, simt_ireg *errors)
{
    simt_freg y = simt_freg_rsqrt_estimate(x);
    simt_freg e = simt_freg_mad(-(x * y), y, simt_freg_of(1));
    simt_freg series =
        SIMT_ISA_RSQRT_BITS >= 14 ? simt_freg_of(0.5f) : SIMT_POLYNOMIAL_(e, 0.5f, 0.375f);
    *errors |= (simt_ireg)e;
    return simt_freg_mad(y * e, series, y);
}

/* The rare case is inline, since a call would cost the loop around it its registers. Each row has
 * its own test, so that the loop can be run half a warp at a time. */
SIMT_INLINE_ vfloat simt_rsqrt_float(vfloat x)
{
    enum { row_regs = SIMT_REGS / 2 };
    simt_float_regs regs = {x}, roots;
    SIMT_TWICE_(row, 0, {
        simt_ireg errors = {0};
        SIMT_FOR_REGS_(k, if (k / row_regs == row) roots.reg[k] =
                              simt_freg_rsqrt(regs.reg[k], &errors));
        if (SIMT_UNLIKELY_(!simt_reg_is_zero(errors & 1 << 30)))
            SIMT_FOR_REGS_(k, if (k / row_regs == row) roots.reg[k] =
                                  simt_freg_pick(simt_freg_abs(roots.reg[k]) < INFINITY,
                                                 roots.reg[k], 1 / simt_freg_sqrt(regs.reg[k])));
    })
    return roots.lanes;
}

SIMT_INLINE_ vdouble simt_rsqrt_double(vdouble x)
{
    return 1 / simt_sqrt_double(x);
}

/* A double holds the product exactly, so it is rounded once. */
SIMT_INLINE_ vfloat simt_ldexp_float(vfloat x, vint exponent)
{
    vint clamped = simt_min_int(simt_max_int(exponent, simt_splat_int(-300)), simt_splat_int(300));
    vdouble power = (vdouble)(simt_long_from_int(clamped + 1023) << 52);
    return simt_float_from_double(simt_double_from_float(x) * power);
}

SIMT_INLINE_ vdouble simt_ldexp_double(vdouble x, vint exponent)
{
    if (SIMT_LIKELY_(!simt_any_above((vuint)exponent + 1022, 2045)))
        return x * (vdouble)(simt_long_from_int(exponent + 1023) << 52);
    for (int lane = 0; lane < SIMT_WARP_SIZE; lane++)
        x[lane] = ldexp(x[lane], exponent[lane]);
    return x;
}

#endif
