/* The lane types: one value for each of a warp's 32 threads. C's operators work lane by lane, a
 * scalar operand is broadcast, and a comparison gives -1 or 0 in each lane. */
#ifndef SIMT_KERNEL_TYPES_H
#define SIMT_KERNEL_TYPES_H

#include <simt/isa/isa.h>
#include <simt/types.h>

/* What the compiler makes of a comparison of doubles, so that the result is a vlong. */
#ifdef __clang__
typedef long long simt_long;
typedef unsigned long long simt_ulong;
#else
typedef long simt_long;
typedef unsigned long simt_ulong;
#endif

typedef int vint __attribute__((vector_size(4 * SIMT_WARP_SIZE)));
typedef unsigned vuint __attribute__((vector_size(4 * SIMT_WARP_SIZE)));
typedef float vfloat __attribute__((vector_size(4 * SIMT_WARP_SIZE)));
typedef simt_long vlong __attribute__((vector_size(8 * SIMT_WARP_SIZE)));
typedef simt_ulong vulong __attribute__((vector_size(8 * SIMT_WARP_SIZE)));
typedef double vdouble __attribute__((vector_size(8 * SIMT_WARP_SIZE)));

/* splat(s) has s in every lane. Its lane type follows the type of s. */
#define splat(...) SIMT_LANES_((__VA_ARGS__))

/* The rest of this file is not for use by programs. */

#define SIMT_LANE_NUMBERS_                                                  \
    ((vint){0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, \
            16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31})

/* Lanes, seen as the registers that hold them. */
typedef union simt_regs {
    vint lanes;
    simt_ireg reg[SIMT_REGS];
} simt_regs;

typedef union simt_wide_regs {
    vlong lanes;
    simt_ireg reg[2 * SIMT_REGS];
} simt_wide_regs;

/* `a op b`, a comparison of lanes with lanes of the same type or with a scalar. */
#ifdef __clang__
#define SIMT_COMPARE_(a, op, b) ((a)op(b))
#else /* GCC compares vectors wider than a register lane by lane. */
#define SIMT_COMPARE_(a, op, b)                                                                   \
    __extension__({                                                                               \
        typedef __typeof__((a)[0] + 0) simt_reg __attribute__((vector_size(sizeof(simt_ireg))));  \
        union {                                                                                   \
            __typeof__((a) + 0) lanes;                                                            \
            simt_reg reg[2 * SIMT_REGS];                                                          \
        } simt_lhs, simt_rhs;                                                                     \
        union {                                                                                   \
            __typeof__(((a) < (b)) + 0) lanes;                                                    \
            simt_ireg reg[2 * SIMT_REGS];                                                         \
        } simt_holds;                                                                             \
        simt_lhs.lanes = (a);                                                                     \
        simt_rhs.lanes = (b) - (__typeof__(simt_rhs.lanes)){0};                                   \
        SIMT_FOR_REGS_(k, SIMT_TWICE_(at, 2 * k,                                                  \
                                      if (at < sizeof(a) / sizeof(simt_reg)) simt_holds.reg[at] = \
                                          (simt_ireg)(simt_lhs.reg[at] op simt_rhs.reg[at])));    \
        simt_holds.lanes;                                                                         \
    })
#endif

/* `on` where a comparison's result is true, and `off` elsewhere. */
#define SIMT_MIX_(holds, on, off) \
    ((__typeof__(on))(((holds) & (__typeof__(holds))(on)) | (~(holds) & (__typeof__(holds))(off))))

/* X(suffix, lane type, element type) */
#define SIMT_INTEGER_TYPES_(X) \
    X(int, vint, int)          \
    X(uint, vuint, unsigned) X(long, vlong, simt_long) X(ulong, vulong, simt_ulong)
#define SIMT_REAL_TYPES_(X) X(float, vfloat, float) X(double, vdouble, double)
#define SIMT_LANE_TYPES_(X) SIMT_INTEGER_TYPES_(X) SIMT_REAL_TYPES_(X)

/* Subtracting zero is the one operation that keeps every value, -0.0 too. */
#ifdef __clang__
#define SIMT_BROADCAST_(lanes, element, value) ((value) - (lanes){0})
#else /* GCC fills a vector wider than a register lane by lane. */
#define SIMT_BROADCAST_(lanes, element, value)                                           \
    __extension__({                                                                      \
        typedef element reg __attribute__((vector_size(sizeof(simt_ireg))));             \
        union {                                                                          \
            lanes all;                                                                   \
            reg part[2 * SIMT_REGS];                                                     \
        } filled;                                                                        \
        SIMT_FOR_REGS_(k, SIMT_TWICE_(at, 2 * k, filled.part[at] = (value) - (reg){0})); \
        __builtin_constant_p(value) ? (value) - (lanes){0} : filled.all;                 \
    })
#endif

#define SIMT_DEFINE_SPLAT_(suffix, lanes, element)        \
    SIMT_INLINE_ lanes simt_splat_##suffix(element value) \
    {                                                     \
        return SIMT_BROADCAST_(lanes, element, value);    \
    }                                                     \
    SIMT_INLINE_ lanes simt_same_##suffix(lanes value)    \
    {                                                     \
        return value;                                     \
    }
SIMT_LANE_TYPES_(SIMT_DEFINE_SPLAT_)

/* clang-format off */
/* Associations for _Generic that pick prefix_int, prefix_uint... by lane type or by C type. */
#define SIMT_BY_INTEGER_LANES_(prefix) \
    vint: prefix##_int, vuint: prefix##_uint, vlong: prefix##_long, vulong: prefix##_ulong
#define SIMT_BY_LANES_(prefix) \
    SIMT_BY_INTEGER_LANES_(prefix), vfloat: prefix##_float, vdouble: prefix##_double
#define SIMT_BY_SCALAR_(prefix)                                                                 \
    bool: prefix##_int, char: prefix##_int, signed char: prefix##_int,                          \
    unsigned char: prefix##_int, short: prefix##_int, unsigned short: prefix##_int,             \
    int: prefix##_int, unsigned: prefix##_uint, long: prefix##_long, long long: prefix##_long,  \
    unsigned long: prefix##_ulong, unsigned long long: prefix##_ulong, float: prefix##_float,   \
    double: prefix##_double

#define SIMT_IS_LANES_(name) (sizeof(name) >= sizeof(vint))
#define SIMT_IS_REAL_(name) _Generic(name, vfloat: true, vdouble: true, default: false)
/* clang-format on */

/* Macros mention an argument once, or nested calls would expand exponentially. They bind it with
 * SIMT_LET_, and the macros whose parameter is called `name` take only such variables. */
#define SIMT_LET_(name, ...) __auto_type name = ((void)0, __VA_ARGS__)

/* A scalar broadcast, or lanes as they are. */
#define SIMT_LANES_OF_(name) \
    _Generic(name, SIMT_BY_LANES_(simt_same), SIMT_BY_SCALAR_(simt_splat))(name)
#define SIMT_LANES_(value)              \
    __extension__({                     \
        SIMT_LET_(simt_operand, value); \
        SIMT_LANES_OF_(simt_operand);   \
    })

/* The lane type that holds a scalar expression. */
#define SIMT_LANE_TYPE_(scalar) __typeof__(_Generic(scalar, SIMT_BY_SCALAR_(simt_splat))(0))

#endif
