/* Math is written a register at a time: a whole warp's intermediate values would not fit in AVX2's
 * sixteen. Not for use by programs.
 *
 * Here and in the other math headers, no plain product feeds a plain sum, so that results do not
 * depend on whether the compiler may fuse them. */
#ifndef SIMT_KERNEL_MATH_REGISTERS_H
#define SIMT_KERNEL_MATH_REGISTERS_H

#include <simt/isa/math.h>
#include <simt/kernel/arithmetic.h>

#include <math.h>

typedef union simt_float_regs {
    vfloat lanes;
    simt_freg reg[SIMT_REGS];
} simt_float_regs;

typedef union simt_double_regs {
    vdouble lanes;
    simt_dreg reg[2 * SIMT_REGS];
} simt_double_regs;

#define SIMT_FOR_float_REGS_(k, ...) SIMT_FOR_REGS_(k, __VA_ARGS__)
#define SIMT_FOR_double_REGS_(k, ...) \
    SIMT_FOR_REGS_(simt_pair, SIMT_TWICE_(k, 2 * simt_pair, __VA_ARGS__))

/* Defines simt_NAME_TYPE on lanes, from a function on registers. */
#define SIMT_DEFINE_MAP_(name, type, function)                           \
    SIMT_INLINE_ v##type simt_##name##_##type(v##type x)                 \
    {                                                                    \
        simt_##type##_regs regs = {x};                                   \
        SIMT_FOR_##type##_REGS_(k, regs.reg[k] = function(regs.reg[k])); \
        return regs.lanes;                                               \
    }

#define SIMT_DEFINE_BINARY_MAP_(name, function)                               \
    SIMT_INLINE_ vfloat simt_##name##_float(vfloat x, vfloat y)               \
    {                                                                         \
        simt_float_regs left = {x}, right = {y};                              \
        SIMT_FOR_REGS_(k, left.reg[k] = function(left.reg[k], right.reg[k])); \
        return left.lanes;                                                    \
    }

/* A function of one float, where `usual` serves unless `is_rare(x)`, and `anywhere` always does. */
#define SIMT_DEFINE_TWO_PATHS_(name, is_rare, usual, anywhere)         \
    SIMT_DEFINE_MAP_(usual_##name, float, usual)                       \
    SIMT_OUTLINE_ vfloat simt_rare_##name##_float(vfloat x)            \
    {                                                                  \
        simt_float_regs regs = {x};                                    \
        for (int k = 0; k < SIMT_REGS; k++)                            \
            regs.reg[k] = anywhere(regs.reg[k]);                       \
        return regs.lanes;                                             \
    }                                                                  \
    SIMT_INLINE_ vfloat simt_##name##_float(vfloat x)                  \
    {                                                                  \
        return SIMT_UNLIKELY_(is_rare) ? simt_rare_##name##_float(x)   \
                                       : simt_usual_##name##_float(x); \
    }

#define SIMT_SIGN_BIT_ 0x80000000U

/* Adding this rounds a small float to an integer, which is left in the sum's lowest bits. */
#define SIMT_ROUNDER_ 0x1.8p23f

SIMT_INLINE_ simt_freg simt_freg_of(float value)
{
    return value - (simt_freg){0};
}

SIMT_INLINE_ simt_freg simt_freg_pick(simt_ireg condition, simt_freg on, simt_freg off)
{
    return (simt_freg)simt_reg_blend(simt_reg_mask_of_truth(condition), (simt_ireg)on,
                                     (simt_ireg)off);
}

SIMT_INLINE_ simt_freg simt_freg_abs(simt_freg x)
{
    return (simt_freg)((simt_ureg)x & ~SIMT_SIGN_BIT_);
}

/* Flips the sign of x where the top bit of `signs` is set. */
SIMT_INLINE_ simt_freg simt_freg_flip(simt_freg x, simt_ureg signs)
{
    return (simt_freg)((simt_ureg)x ^ (signs & SIMT_SIGN_BIT_));
}

SIMT_INLINE_ bool simt_any_above(vuint value, unsigned limit)
{
    simt_regs regs = {(vint)value};
    simt_ureg most = (simt_ureg)regs.reg[0];
    SIMT_FOR_REGS_(k, if (k > 0) most = simt_ureg_max(most, (simt_ureg)regs.reg[k]));
    return !simt_reg_is_zero(most > limit);
}

/* Whether any lane is a NaN, or exceeds `limit` in magnitude. */
SIMT_INLINE_ bool simt_any_beyond(vfloat x, float limit)
{
    return simt_any_above((vuint)x & ~SIMT_SIGN_BIT_, ((simt_ureg)simt_freg_of(limit))[0]);
}

/* SIMT_POLYNOMIAL_(x, c0, c1, ...) is c0 + c1 x + ..., by Horner's rule. The floats in these
 * headers are minimax fits, each rounded before the later ones were fitted again. The doubles
 * interpolate at Chebyshev nodes. */
#define SIMT_POLYNOMIAL_(x, ...) SIMT_HORNER_(float, simt_freg, x, __VA_ARGS__)
#define SIMT_DOUBLE_POLYNOMIAL_(x, ...) SIMT_HORNER_(double, simt_dreg, x, __VA_ARGS__)
/* clang-format off */
#define SIMT_HORNER_(type, reg_type, x, ...)                                               \
    __extension__({                                                                        \
        static const type simt_terms[] = {__VA_ARGS__};                                    \
        enum { simt_last = sizeof simt_terms / sizeof(type) - 1 };                         \
        reg_type simt_sum = simt_terms[simt_last] - (reg_type){0};                         \
        _Pragma("GCC unroll 16")                                                           \
        for (int simt_term = simt_last - 1; simt_term >= 0; simt_term--)                   \
            simt_sum = reg_type##_mad(simt_sum, x, simt_terms[simt_term] - (reg_type){0}); \
        simt_sum;                                                                          \
    })
/* clang-format on */

#endif
