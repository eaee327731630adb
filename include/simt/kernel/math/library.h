/* The functions that SLEEF computes. Lanes outside the range in which it promises its accuracy go
 * to the C library, one at a time. Not for use by programs. */
#ifndef SIMT_KERNEL_MATH_LIBRARY_H
#define SIMT_KERNEL_MATH_LIBRARY_H

#include <simt/isa/math_sleef.h>
#include <simt/kernel/math/basic.h>

#define SIMT_DEFINE_CALLS_(type, reg_type)                                    \
    SIMT_OUTLINE_ __attribute__((const))                                      \
    v##type simt_call_unary_##type(reg_type (*function)(reg_type), v##type x) \
    {                                                                         \
        simt_##type##_regs regs = {x};                                        \
        for (size_t k = 0; k < sizeof regs / sizeof(reg_type); k++)           \
            regs.reg[k] = function(regs.reg[k]);                              \
        return regs.lanes;                                                    \
    }                                                                         \
    SIMT_OUTLINE_ __attribute__((const)) v##type simt_call_binary_##type(     \
        reg_type (*function)(reg_type, reg_type), v##type x, v##type y)       \
    {                                                                         \
        simt_##type##_regs left = {x}, right = {y};                           \
        for (size_t k = 0; k < sizeof left / sizeof(reg_type); k++)           \
            left.reg[k] = function(left.reg[k], right.reg[k]);                \
        return left.lanes;                                                    \
    }
SIMT_DEFINE_CALLS_(float, simt_freg)
SIMT_DEFINE_CALLS_(double, simt_dreg)

#define SIMT_REG_float_ simt_freg
#define SIMT_REG_double_ simt_dreg

/* SLEEF's function of that name and accuracy, applied to lanes. */
#define SIMT_SLEEF_UNARY_(type, name, accuracy, x)                                          \
    __extension__({                                                                         \
        extern SIMT_REG_##type##_ SIMT_SLEEF_##type##_(name, accuracy)(SIMT_REG_##type##_); \
        simt_call_unary_##type(SIMT_SLEEF_##type##_(name, accuracy), x);                    \
    })
#define SIMT_SLEEF_BINARY_(type, name, accuracy, x, y)                                      \
    __extension__({                                                                         \
        extern SIMT_REG_##type##_ SIMT_SLEEF_##type##_(name, accuracy)(SIMT_REG_##type##_,  \
                                                                       SIMT_REG_##type##_); \
        simt_call_binary_##type(SIMT_SLEEF_##type##_(name, accuracy), x, y);                \
    })

/* The body of a function that gives `usual`, but `scalar` in each `lane` where `is_rare` holds. */
#define SIMT_RETURN_MENDED_(type, usual, is_rare, scalar)          \
    v##type result = usual;                                        \
    SIMT_FOR_LANES_(lane, simt_nonzero_bits(SIMT_TRUTH_(is_rare))) \
    result[lane] = (type)(scalar);                                 \
    return result

#define SIMT_DEFINE_UNARY_(type, name, accuracy)           \
    SIMT_INLINE_ v##type simt_##name##_##type(v##type x)   \
    {                                                      \
        return SIMT_SLEEF_UNARY_(type, name, accuracy, x); \
    }
#define SIMT_DEFINE_BINARY_(type, name, accuracy)                   \
    SIMT_INLINE_ v##type simt_##name##_##type(v##type x, v##type y) \
    {                                                               \
        return SIMT_SLEEF_BINARY_(type, name, accuracy, x, y);      \
    }
#define SIMT_DEFINE_LIMITED_(type, name, accuracy, limit)                       \
    SIMT_OUTLINE_ v##type simt_##name##_##type(v##type x)                       \
    {                                                                           \
        SIMT_RETURN_MENDED_(type, SIMT_SLEEF_UNARY_(type, name, accuracy, x),   \
                            simt_abs_##type(x) > (type)(limit), name(x[lane])); \
    }
#define SIMT_DEFINE_REMAINDER_(type, name, most_quotient)                   \
    SIMT_OUTLINE_ v##type simt_##name##_##type(v##type x, v##type y)        \
    {                                                                       \
        SIMT_RETURN_MENDED_(type, SIMT_SLEEF_BINARY_(type, name, , x, y),   \
                            simt_abs_##type(x / y) > (type)(most_quotient), \
                            name(x[lane], y[lane]));                        \
    }

/* Removing whole turns is exact, and brings any number within SLEEF's range. Adding 0 makes a zero
 * positive; the sine's then takes the sign of x. Tiny angles are scaled, as SLEEF's intermediate
 * values would underflow. */
#define SIMT_DEFINE_HALF_TURNS_(type)                                             \
    SIMT_INLINE_ v##type simt_part_turn_##type(v##type x)                         \
    {                                                                             \
        return simt_abs_##type(x - 2 * simt_trunc_##type(x / 2));                 \
    }                                                                             \
    SIMT_OUTLINE_ v##type simt_sinpi_##type(v##type x)                            \
    {                                                                             \
        v##type part = simt_part_turn_##type(x);                                  \
        v##type scale = select(part < 0x1p-64f, simt_splat_##type(0x1p30f), 1);   \
        v##type sine = SIMT_SLEEF_UNARY_(type, sinpi, u05, part * scale) + 0;     \
        return sine / simt_copysign_##type(scale, x);                             \
    }                                                                             \
    SIMT_OUTLINE_ v##type simt_cospi_##type(v##type x)                            \
    {                                                                             \
        return SIMT_SLEEF_UNARY_(type, cospi, u05, simt_part_turn_##type(x)) + 0; \
    }

/* SLEEF's accuracies are in tenths of an ULP. */
#define SIMT_DEFINE_LIBRARY_(type, sinh_limit, asinh_limit, log1p_limit, erfc_limit, gamma_limit) \
    SIMT_DEFINE_UNARY_(type, tan, u35)                                                            \
    SIMT_DEFINE_UNARY_(type, atanh, u10)                                                          \
    SIMT_DEFINE_UNARY_(type, expm1, u10)                                                          \
    SIMT_DEFINE_UNARY_(type, log10, u10)                                                          \
    SIMT_DEFINE_UNARY_(type, cbrt, u10)                                                           \
    SIMT_DEFINE_BINARY_(type, hypot, u05)                                                         \
    SIMT_DEFINE_LIMITED_(type, sinh, u10, sinh_limit)                                             \
    SIMT_DEFINE_LIMITED_(type, cosh, u10, sinh_limit)                                             \
    SIMT_DEFINE_LIMITED_(type, asinh, u10, asinh_limit)                                           \
    SIMT_DEFINE_LIMITED_(type, acosh, u10, asinh_limit)                                           \
    SIMT_DEFINE_LIMITED_(type, log1p, u10, log1p_limit)                                           \
    SIMT_DEFINE_LIMITED_(type, erfc, u15, erfc_limit)                                             \
    SIMT_DEFINE_LIMITED_(type, tgamma, u10, gamma_limit)                                          \
    SIMT_DEFINE_LIMITED_(type, lgamma, u10, asinh_limit)                                          \
    SIMT_DEFINE_REMAINDER_(type, fmod, asinh_limit)                                               \
    SIMT_DEFINE_REMAINDER_(type, remainder, asinh_limit)                                          \
    SIMT_DEFINE_HALF_TURNS_(type)
SIMT_DEFINE_LIBRARY_(float, 88, 1e19, 1e38, 9, 30)
SIMT_DEFINE_LIBRARY_(double, 709, 1e154, 1e307, 26, 160)

/* These are inline for floats. */
SIMT_DEFINE_UNARY_(double, exp, u10)
SIMT_DEFINE_UNARY_(double, exp2, u10)
SIMT_DEFINE_UNARY_(double, exp10, u10)
SIMT_DEFINE_UNARY_(double, log, u10)
SIMT_DEFINE_UNARY_(double, log2, u10)
SIMT_DEFINE_UNARY_(double, sin, u10)
SIMT_DEFINE_UNARY_(double, cos, u10)
SIMT_DEFINE_UNARY_(double, asin, u10)
SIMT_DEFINE_UNARY_(double, acos, u10)
SIMT_DEFINE_UNARY_(double, atan, u10)
SIMT_DEFINE_BINARY_(double, atan2, u10)
SIMT_DEFINE_UNARY_(double, tanh, u10)
SIMT_DEFINE_UNARY_(double, erf, u10)

/* SLEEF's overflows a little early. */
SIMT_OUTLINE_ vdouble simt_pow_double(vdouble x, vdouble y)
{
    SIMT_RETURN_MENDED_(double, SIMT_SLEEF_BINARY_(double, pow, u10, x, y),
                        simt_isinf_double(result), pow(x[lane], y[lane]));
}

#endif
