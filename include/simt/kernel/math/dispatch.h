/* Picks a math function by the types of its operands. Not for use by programs.
 *
 * Lanes go to simt_NAME_float or simt_NAME_double. Scalars go to the C library's function, or if
 * there is none, through one lane. */
#ifndef SIMT_KERNEL_MATH_DISPATCH_H
#define SIMT_KERNEL_MATH_DISPATCH_H

#include <simt/kernel/convert.h>
#include <simt/variadic.h>

/* Each takes one to three operands. The _FLOAT_ forms convert them to float, and the others choose
 * the precision as C++ would. */
#define SIMT_LIBM_FLOAT_(libm, name, ...) \
    SIMT_WITH_OPERANDS_(SIMT_OR_LIBM_, SIMT_IN_FLOAT_, libm, name, __VA_ARGS__)
#define SIMT_LIBM_(libm, name, ...) \
    SIMT_WITH_OPERANDS_(SIMT_OR_LIBM_, SIMT_IN_EITHER_, libm, name, __VA_ARGS__)
#define SIMT_OWN_FLOAT_(name, ...) \
    SIMT_WITH_OPERANDS_(SIMT_OR_ONE_LANE_, SIMT_IN_FLOAT_, , name, __VA_ARGS__)
#define SIMT_OWN_DOUBLE_(name, ...) \
    SIMT_WITH_OPERANDS_(SIMT_OR_ONE_LANE_, SIMT_IN_DOUBLE_, , name, __VA_ARGS__)
#define SIMT_OWN_(name, ...) \
    SIMT_WITH_OPERANDS_(SIMT_OR_ONE_LANE_, SIMT_IN_EITHER_, , name, __VA_ARGS__)

#define SIMT_WITH_OPERANDS_(or_scalar, in_precision, libm, name, ...) \
    __extension__({                                                   \
        SIMT_BIND_OPERANDS_(__VA_ARGS__, 0, 0, );                     \
        or_scalar(libm, SIMT_OPERANDS_(__VA_ARGS__),                  \
                  in_precision(name, SIMT_OPERANDS_(__VA_ARGS__)));   \
    })

#define SIMT_BIND_OPERANDS_(a, b, c, ...) \
    SIMT_LET_(simt_a, a);                 \
    SIMT_LET_(simt_b, b);                 \
    SIMT_LET_(simt_c, c);                 \
    enum { simt_kinds = SIMT_KIND_(simt_a) | SIMT_KIND_(simt_b) | SIMT_KIND_(simt_c) }

/* The name of a macro that applies another to each bound operand. */
#define SIMT_OPERANDS_(...) SIMT_PASTE_(SIMT_OPERANDS_, SIMT_COUNT_REST_(__VA_ARGS__), _)
#define SIMT_OPERANDS_0_(f) f(simt_a)
#define SIMT_OPERANDS_1_(f) f(simt_a), f(simt_b)
#define SIMT_OPERANDS_2_(f) f(simt_a), f(simt_b), f(simt_c)

enum { SIMT_HAS_LANES_ = 1, SIMT_HAS_FLOATS_ = 2, SIMT_HAS_DOUBLES_ = 4 };

/* clang-format off */
#define SIMT_KIND_(name)                                                \
    _Generic(name, vfloat: SIMT_HAS_LANES_ | SIMT_HAS_FLOATS_,          \
                   vdouble: SIMT_HAS_LANES_ | SIMT_HAS_DOUBLES_,        \
                   default: SIMT_IS_LANES_(name) ? SIMT_HAS_LANES_ : 0)
#define SIMT_AS_FLOATS_(name) \
    _Generic(name, SIMT_BY_LANES_(simt_float_from), default: simt_splat_float)(name)
#define SIMT_AS_DOUBLES_(name) \
    _Generic(name, SIMT_BY_LANES_(simt_double_from), default: simt_splat_double)(name)
/* clang-format on */
#define SIMT_AS_SCALAR_(name) __builtin_choose_expr(SIMT_IS_LANES_(name), 0.0f, name)

/* Scalars do not widen float lanes, as they do not in `x * 0.5`. */
#define SIMT_IN_EITHER_(name, operands)                                       \
    __builtin_choose_expr(simt_kinds == (SIMT_HAS_LANES_ | SIMT_HAS_FLOATS_), \
                          SIMT_IN_FLOAT_(name, operands), SIMT_IN_DOUBLE_(name, operands))
#define SIMT_IN_FLOAT_(name, operands) simt_##name##_float(operands(SIMT_AS_FLOATS_))
#define SIMT_IN_DOUBLE_(name, operands) simt_##name##_double(operands(SIMT_AS_DOUBLES_))

#define SIMT_OR_LIBM_(libm, operands, lanes) \
    __builtin_choose_expr(simt_kinds != 0, lanes, libm(operands(SIMT_AS_SCALAR_)))
#define SIMT_OR_ONE_LANE_(libm, operands, lanes) \
    SIMT_LET_(simt_result, lanes);               \
    SIMT_LANES_IF_(simt_kinds != 0, simt_result)

/* ldexp's second operand stays an integer. */
#define SIMT_LDEXP_(libm, in_precision, x, n)                                             \
    __extension__({                                                                       \
        SIMT_BIND_OPERANDS_(x, n, 0, );                                                   \
        SIMT_OR_LIBM_(libm, SIMT_OPERANDS_1_, in_precision(ldexp, SIMT_LDEXP_OPERANDS_)); \
    })
#define SIMT_LDEXP_OPERANDS_(f) f(simt_a), to_int(simt_b)

#define SIMT_BOTH_(first, second, x, first_result, second_result) \
    __extension__({                                               \
        SIMT_LET_(simt_shared, x);                                \
        *(first_result) = first(simt_shared);                     \
        (void)(*(second_result) = second(simt_shared));           \
    })

#define SIMT_ROUND_TO_(to, rounding, from, x)                                          \
    __extension__({                                                                    \
        SIMT_LET_(simt_x, x);                                                          \
        v##to simt_result =                                                            \
            simt_##to##_from_##from(simt_##rounding##_##from(SIMT_TO_(from, simt_x))); \
        SIMT_LANES_IF_(SIMT_IS_LANES_(simt_x), simt_result);                           \
    })

#endif
