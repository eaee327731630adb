/* Conversions between lane types. A cast would keep the bits; these keep the value. */
#ifndef SIMT_KERNEL_CONVERT_H
#define SIMT_KERNEL_CONVERT_H

#include <simt/kernel/mask.h>

/* Each takes lanes or a scalar, and gives lanes. Integers wrap to a narrower integer. A real
 * truncates to an integer and saturates; NaN gives 0 from float to 32 bits, and otherwise only the
 * top bit. */
#define to_int(...) SIMT_TO_(int, (__VA_ARGS__))
#define to_uint(...) SIMT_TO_(uint, (__VA_ARGS__))
#define to_long(...) SIMT_TO_(long, (__VA_ARGS__))
#define to_ulong(...) SIMT_TO_(ulong, (__VA_ARGS__))
#define to_float(...) SIMT_TO_(float, (__VA_ARGS__))
#define to_double(...) SIMT_TO_(double, (__VA_ARGS__))

/* The same bits as another type. A scalar gives a scalar. */
#define __float_as_int(x) SIMT_REINTERPRET_(float, vint, x)
#define __float_as_uint(x) SIMT_REINTERPRET_(float, vuint, x)
#define __int_as_float(x) SIMT_REINTERPRET_(int, vfloat, x)
#define __uint_as_float(x) SIMT_REINTERPRET_(uint, vfloat, x)
#define __double_as_longlong(x) SIMT_REINTERPRET_(double, vlong, x)
#define __longlong_as_double(x) SIMT_REINTERPRET_(long, vdouble, x)

/* The rest of this file is not for use by programs. */

#define SIMT_DEFINE_CONVERSION_(to, from)                     \
    SIMT_INLINE_ v##to simt_##to##_from_##from(v##from value) \
    {                                                         \
        return __builtin_convertvector(value, v##to);         \
    }
#define SIMT_DEFINE_FROM_INTEGERS_(to) \
    SIMT_DEFINE_CONVERSION_(to, int)   \
    SIMT_DEFINE_CONVERSION_(to, uint)  \
    SIMT_DEFINE_CONVERSION_(to, long) SIMT_DEFINE_CONVERSION_(to, ulong)
SIMT_DEFINE_FROM_INTEGERS_(int)
SIMT_DEFINE_FROM_INTEGERS_(uint)
SIMT_DEFINE_FROM_INTEGERS_(long)
SIMT_DEFINE_FROM_INTEGERS_(ulong)
SIMT_DEFINE_CONVERSION_(float, int)
SIMT_DEFINE_CONVERSION_(float, uint)
SIMT_DEFINE_FROM_INTEGERS_(double)
SIMT_DEFINE_CONVERSION_(float, float)
SIMT_DEFINE_CONVERSION_(float, double)
SIMT_DEFINE_CONVERSION_(double, float)
SIMT_DEFINE_CONVERSION_(double, double)

/* On NEON, Clang converts through double and so rounds twice. Folding the bits that a double lacks
 * into the lowest that it has makes the first rounding exact, and changes nothing in the second. */
SIMT_INLINE_ vulong simt_fit_in_double(vulong value, vulong magnitude)
{
    __auto_type fits = SIMT_COMPARE_(magnitude >> 53, ==, 0);
    return SIMT_MIX_(fits, value, (value | ((value & 0x7ff) + 0x7ff)) & ~0x7ffULL);
}

SIMT_INLINE_ vfloat simt_float_from_long(vlong value)
{
    vulong exact = simt_fit_in_double((vulong)value, (vulong)(value ^ value >> 63));
    return __builtin_convertvector((vlong)exact, vfloat);
}

SIMT_INLINE_ vfloat simt_float_from_ulong(vulong value)
{
    return __builtin_convertvector(simt_fit_in_double(value, value), vfloat);
}

SIMT_INLINE_ vint simt_int_from_float(vfloat value)
{
    simt_regs regs = {(vint)value};
    SIMT_FOR_REGS_(k, {
        simt_freg x = (simt_freg)regs.reg[k];
        simt_ireg too_high = x >= 0x1p31f, is_number = x == x;
        regs.reg[k] = ((simt_reg_truncate(x) & ~too_high) | (too_high & INT32_MAX)) & is_number;
    });
    return regs.lanes;
}

/* C leaves an out-of-range conversion undefined, so those lanes are converted as 0 and patched.
 * `end` is the first value above the range. */
#define SIMT_DEFINE_SATURATION_(to, from, least, most, end, not_a_number)                  \
    SIMT_INLINE_ v##to simt_##to##_from_##from(v##from value)                              \
    {                                                                                      \
        __auto_type above = SIMT_COMPARE_(value, >, least);                                \
        __auto_type below = SIMT_COMPARE_(value, <, end);                                  \
        v##from safe = (v##from)((__typeof__(above))value & above & below);                \
        v##to is_above = __builtin_convertvector(above, v##to);                            \
        v##to is_below = __builtin_convertvector(below, v##to);                            \
        return __builtin_convertvector(safe, v##to) |                                      \
               (is_below & ~is_above & (__typeof__(most))(least)) |                        \
               (is_above & ~is_below & (most)) | (~is_above & ~is_below & (not_a_number)); \
    }
SIMT_DEFINE_SATURATION_(uint, float, 0.0f, UINT32_MAX, 0x1p32f, 0U)
SIMT_DEFINE_SATURATION_(long, float, -0x1p63f, INT64_MAX, 0x1p63f, INT64_MIN)
SIMT_DEFINE_SATURATION_(ulong, float, 0.0f, UINT64_MAX, 0x1p64f, 1ULL << 63)
SIMT_DEFINE_SATURATION_(int, double, -0x1p31, INT32_MAX, 0x1p31, INT32_MIN)
SIMT_DEFINE_SATURATION_(uint, double, 0.0, UINT32_MAX, 0x1p32, 1U << 31)
SIMT_DEFINE_SATURATION_(long, double, -0x1p63, INT64_MAX, 0x1p63, INT64_MIN)
SIMT_DEFINE_SATURATION_(ulong, double, 0.0, UINT64_MAX, 0x1p64, 1ULL << 63)

#define SIMT_CONVERTER_(to, name) _Generic(name, SIMT_BY_LANES_(simt_##to##_from))

#define SIMT_TO_(to, value)                            \
    __extension__({                                    \
        SIMT_LET_(simt_source, SIMT_LANES_(value));    \
        SIMT_CONVERTER_(to, simt_source)(simt_source); \
    })

/* Lanes or a scalar, converted to a lane type as an assignment in CUDA would. */
/* clang-format off */
#define SIMT_AS_(type, value)                                                      \
    __extension__({                                                                \
        SIMT_LET_(simt_source, SIMT_LANES_(value));                                \
        _Generic((type){0},                                                        \
                 vint: SIMT_CONVERTER_(int, simt_source),                          \
                 vuint: SIMT_CONVERTER_(uint, simt_source),                        \
                 vlong: SIMT_CONVERTER_(long, simt_source),                        \
                 vulong: SIMT_CONVERTER_(ulong, simt_source),                      \
                 vfloat: SIMT_CONVERTER_(float, simt_source),                      \
                 vdouble: SIMT_CONVERTER_(double, simt_source))(simt_source);      \
    })
/* clang-format on */

/* `name` if `keep_lanes`, a constant, or else the one value that all its lanes hold. */
#define SIMT_LANES_IF_(keep_lanes, name) __builtin_choose_expr(keep_lanes, name, (name)[0])

/* function(x as the lane type `from`), as a scalar if x is one. */
#define SIMT_UNARY_(function, from, x)                            \
    __extension__({                                               \
        SIMT_LET_(simt_x, x);                                     \
        SIMT_LET_(simt_result, function(SIMT_TO_(from, simt_x))); \
        SIMT_LANES_IF_(SIMT_IS_LANES_(simt_x), simt_result);      \
    })

#define SIMT_REINTERPRET_(from, to, x) SIMT_UNARY_((to), from, x)

#endif
