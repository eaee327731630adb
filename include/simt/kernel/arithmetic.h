/* select, min, max and abs, and the integer operations for which C's operators can trap or are
 * undefined. Two operands convert to a common type as in C, except that a double scalar does not
 * widen lanes. If every operand is a scalar, so is the result. */
#ifndef SIMT_KERNEL_ARITHMETIC_H
#define SIMT_KERNEL_ARITHMETIC_H

/* These declare an abs and a select, so they must be read before the macros exist. */
#include <stdlib.h>
#include <sys/select.h>

#include <simt/kernel/convert.h>
#include <simt/variadic.h>

/* select(c, a, b) is `c ? a : b` in each lane, but evaluates both. With five arguments it is
 * POSIX's. */
#define select(...) SIMT_PASTE_(SIMT_SELECT_, SIMT_COUNT_REST_(__VA_ARGS__), _)(__VA_ARGS__)

/* For reals, a NaN gives the other operand, and -0 is less than +0. */
#define min(a, b) SIMT_BINARY_(SIMT_BY_LANES_, simt_min, a, b)
#define max(a, b) SIMT_BINARY_(SIMT_BY_LANES_, simt_max, a, b)
#define abs(x)                                                                   \
    __extension__({                                                              \
        SIMT_LET_(simt_x, x);                                                    \
        SIMT_LET_(simt_lanes, SIMT_LANES_OF_(simt_x));                           \
        simt_lanes = _Generic(simt_lanes, SIMT_BY_LANES_(simt_abs))(simt_lanes); \
        SIMT_LANES_IF_(SIMT_IS_LANES_(simt_x), simt_lanes);                      \
    })

/* Integer / and %. A zero divisor gives all ones; the least integer over -1 gives itself. */
#define divide(a, b) SIMT_BINARY_(SIMT_BY_INTEGER_LANES_, simt_divide, a, b)
#define modulo(a, b) SIMT_BINARY_(SIMT_BY_INTEGER_LANES_, simt_modulo, a, b)

/* << and >> with an unsigned count that clamps to the width. The result has the type of `a`. */
#define shift_left(a, count) SIMT_SHIFT_(simt_shift_left, a, count)
#define shift_right(a, count) SIMT_SHIFT_(simt_shift_right, a, count)

/* The rest of this file is not for use by programs. */

#define SIMT_DEFINE_CHOICE_(name, lanes, beats)          \
    SIMT_INLINE_ lanes name(lanes a, lanes b)            \
    {                                                    \
        __auto_type a_wins = SIMT_COMPARE_(a, beats, b); \
        return SIMT_MIX_(a_wins, a, b);                  \
    }
#define SIMT_DEFINE_INTEGER_ORDER_(suffix, lanes, element) \
    SIMT_DEFINE_CHOICE_(simt_min_##suffix, lanes, <)       \
    SIMT_DEFINE_CHOICE_(simt_max_##suffix, lanes, >)
SIMT_INTEGER_TYPES_(SIMT_DEFINE_INTEGER_ORDER_)

/* A choice gives `b` when either operand is NaN, and when they are equal. Equal operands differ at
 * most in the sign of zero, which combining their bits settles. */
#define SIMT_DEFINE_REAL_ORDER_(suffix, lanes, element)                            \
    SIMT_DEFINE_CHOICE_(simt_lesser_##suffix, lanes, <)                            \
    SIMT_DEFINE_CHOICE_(simt_greater_##suffix, lanes, >)                           \
    SIMT_INLINE_ lanes simt_number_or_##suffix(lanes a, lanes b)                   \
    {                                                                              \
        __auto_type is_number = SIMT_COMPARE_(a, ==, a);                           \
        return SIMT_MIX_(is_number, a, b);                                         \
    }                                                                              \
    SIMT_INLINE_ lanes simt_min_##suffix(lanes a, lanes b)                         \
    {                                                                              \
        __auto_type equal = SIMT_COMPARE_(a, ==, b);                               \
        lanes least = simt_lesser_##suffix(a, simt_number_or_##suffix(b, a));      \
        return (lanes)((__typeof__(equal))least | ((__typeof__(equal))a & equal)); \
    }                                                                              \
    SIMT_INLINE_ lanes simt_max_##suffix(lanes a, lanes b)                         \
    {                                                                              \
        __auto_type equal = SIMT_COMPARE_(a, ==, b);                               \
        lanes most = simt_greater_##suffix(a, simt_number_or_##suffix(b, a));      \
        return (lanes)((__typeof__(equal))most & ((__typeof__(equal))a | ~equal)); \
    }
SIMT_REAL_TYPES_(SIMT_DEFINE_REAL_ORDER_)

SIMT_INLINE_ vint simt_abs_int(vint x)
{
    return simt_max_int(x, (vint)(-(vuint)x));
}
SIMT_INLINE_ vlong simt_abs_long(vlong x)
{
    return simt_max_long(x, (vlong)(-(vulong)x));
}
SIMT_INLINE_ vuint simt_abs_uint(vuint x)
{
    return x;
}
SIMT_INLINE_ vulong simt_abs_ulong(vulong x)
{
    return x;
}
SIMT_INLINE_ vfloat simt_abs_float(vfloat x)
{
    return (vfloat)((vint)x & INT32_MAX);
}
SIMT_INLINE_ vdouble simt_abs_double(vdouble x)
{
    return (vdouble)((vlong)x & INT64_MAX);
}

/* No instruction set divides integer lanes, but a double holds any 32-bit quotient exactly. */
#define SIMT_THROUGH_DOUBLE_(lanes, a, b) \
    __builtin_convertvector(              \
        __builtin_convertvector(a, vdouble) / __builtin_convertvector(b, vdouble), lanes)
#define SIMT_DIRECTLY_(lanes, a, b) ((a) / (b))

/* The divisors 0 and, if signed, -1 are replaced by 1 and their quotients patched. */
#define SIMT_DEFINE_DIVISION_(suffix, lanes, unsigned_lanes, is_signed, quotient_of)           \
    SIMT_INLINE_ lanes simt_divide_##suffix(lanes a, lanes b)                                  \
    {                                                                                          \
        unsigned_lanes zero = (unsigned_lanes)SIMT_COMPARE_(b, ==, 0);                         \
        unsigned_lanes minus_one =                                                             \
            (is_signed) ? (unsigned_lanes)SIMT_COMPARE_(~b, ==, 0) : (unsigned_lanes){0};      \
        lanes safe = (lanes)(((unsigned_lanes)b & ~minus_one) - (zero | minus_one));           \
        lanes quotient = __builtin_constant_p(b[0]) ? a / safe : quotient_of(lanes, a, safe);  \
        return (lanes)((((unsigned_lanes)quotient ^ minus_one) - minus_one) | zero);           \
    }                                                                                          \
    SIMT_INLINE_ lanes simt_modulo_##suffix(lanes a, lanes b)                                  \
    {                                                                                          \
        unsigned_lanes whole = (unsigned_lanes)simt_divide_##suffix(a, b) * (unsigned_lanes)b; \
        return (lanes)((unsigned_lanes)a - whole) | (lanes)SIMT_COMPARE_(b, ==, 0);            \
    }
SIMT_DEFINE_DIVISION_(int, vint, vuint, true, SIMT_THROUGH_DOUBLE_)
SIMT_DEFINE_DIVISION_(uint, vuint, vuint, false, SIMT_THROUGH_DOUBLE_)
SIMT_DEFINE_DIVISION_(long, vlong, vulong, true, SIMT_DIRECTLY_)
SIMT_DEFINE_DIVISION_(ulong, vulong, vulong, false, SIMT_DIRECTLY_)

#define SIMT_DEFINE_SHIFTS_(suffix, width)                                                       \
    SIMT_INLINE_ vu##suffix simt_shift_left_u##suffix(vu##suffix a, vuint count)                 \
    {                                                                                            \
        vu##suffix by = simt_u##suffix##_from_uint(count);                                       \
        return a << (by & ((width)-1)) & (vu##suffix)SIMT_COMPARE_(by, <, width);                \
    }                                                                                            \
    SIMT_INLINE_ vu##suffix simt_shift_right_u##suffix(vu##suffix a, vuint count)                \
    {                                                                                            \
        vu##suffix by = simt_u##suffix##_from_uint(count);                                       \
        return a >> (by & ((width)-1)) & (vu##suffix)SIMT_COMPARE_(by, <, width);                \
    }                                                                                            \
    SIMT_INLINE_ v##suffix simt_shift_left_##suffix(v##suffix a, vuint count)                    \
    {                                                                                            \
        return (v##suffix)simt_shift_left_u##suffix((vu##suffix)a, count);                       \
    }                                                                                            \
    SIMT_INLINE_ v##suffix simt_shift_right_##suffix(v##suffix a, vuint count)                   \
    {                                                                                            \
        return a >> simt_##suffix##_from_uint(simt_min_uint(count, simt_splat_uint((width)-1))); \
    }
SIMT_DEFINE_SHIFTS_(int, 32)
SIMT_DEFINE_SHIFTS_(long, 64)

#define SIMT_SHIFT_(prefix, a, count)                                                          \
    __extension__({                                                                            \
        SIMT_LET_(simt_a, a);                                                                  \
        SIMT_LET_(simt_b, count);                                                              \
        SIMT_LET_(simt_lanes, SIMT_LANES_OF_(simt_a));                                         \
        simt_lanes =                                                                           \
            _Generic(simt_lanes, SIMT_BY_INTEGER_LANES_(prefix))(simt_lanes, to_uint(simt_b)); \
        SIMT_LANES_IF_(SIMT_IS_LANES_(simt_a) || SIMT_IS_LANES_(simt_b), simt_lanes);          \
    })

/* A scalar of the type that `name` brings to an operation with `other`. */
/* clang-format off */
#define SIMT_RANK_(name, other)                                                    \
    _Generic(name, double: __builtin_choose_expr(SIMT_IS_LANES_(other), 0.0f, 0.0), \
                   default: SIMT_LANES_OF_(name)[0])
/* clang-format on */

/* Declares simt_a and simt_b as given, and simt_left and simt_right as lanes of their common type.
 */
#define SIMT_LET_PAIR_(a, b)                                                                      \
    SIMT_LET_(simt_a, a);                                                                         \
    SIMT_LET_(simt_b, b);                                                                         \
    typedef SIMT_LANE_TYPE_(SIMT_RANK_(simt_a, simt_b) + SIMT_RANK_(simt_b, simt_a)) simt_common; \
    simt_common simt_left = SIMT_AS_(simt_common, simt_a);                                        \
    simt_common simt_right = SIMT_AS_(simt_common, simt_b)

#define SIMT_BINARY_(by_type, prefix, a, b)                                          \
    __extension__({                                                                  \
        SIMT_LET_PAIR_(a, b);                                                        \
        simt_left = _Generic(simt_left, by_type(prefix))(simt_left, simt_right);     \
        SIMT_LANES_IF_(SIMT_IS_LANES_(simt_a) || SIMT_IS_LANES_(simt_b), simt_left); \
    })

#define SIMT_SELECT_4_(...) (select)(__VA_ARGS__)
#define SIMT_SELECT_2_(condition, a, b)                                                            \
    __extension__({                                                                                \
        SIMT_LET_(simt_c, condition);                                                              \
        SIMT_LET_PAIR_(a, b);                                                                      \
        simt_left = _Generic(simt_left, SIMT_BY_LANES_(simt_pick))(SIMT_TRUTH_OF_(simt_c),         \
                                                                   simt_left, simt_right);         \
        SIMT_LANES_IF_(SIMT_IS_LANES_(simt_a) || SIMT_IS_LANES_(simt_b) || SIMT_IS_LANES_(simt_c), \
                       simt_left);                                                                 \
    })

#endif
