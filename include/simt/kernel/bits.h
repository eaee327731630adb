/* CUDA's integer intrinsics. Lanes give lanes, and a scalar gives a scalar. */
#ifndef SIMT_KERNEL_BITS_H
#define SIMT_KERNEL_BITS_H

#include <simt/kernel/arithmetic.h>

/* The number of set bits. */
#define __popc(x) SIMT_UNARY_(simt_popc, uint, x)
#define __popcll(x) SIMT_UNARY_(simt_popcll, ulong, x)
/* The number of leading zeros: the whole width for 0. */
#define __clz(x) SIMT_UNARY_(simt_clz, uint, x)
#define __clzll(x) SIMT_UNARY_(simt_clzll, ulong, x)
/* The position of the lowest set bit, counting from 1; 0 for 0. */
#define __ffs(x) SIMT_UNARY_(simt_ffs, uint, x)
#define __ffsll(x) SIMT_UNARY_(simt_ffsll, ulong, x)
/* The bits in reverse order. */
#define __brev(x) SIMT_UNARY_(simt_brev, uint, x)
#define __brevll(x) SIMT_UNARY_(simt_brevll, ulong, x)
/* The upper half of the full product. */
#define __mulhi(a, b) SIMT_MULTIPLY_HIGH_(int, a, b)
#define __umulhi(a, b) SIMT_MULTIPLY_HIGH_(uint, a, b)
#define __mul64hi(a, b) SIMT_MULTIPLY_HIGH_(long, a, b)
#define __umul64hi(a, b) SIMT_MULTIPLY_HIGH_(ulong, a, b)

/* The rest of this file is not for use by programs. */

SIMT_INLINE_ vuint simt_low_word(vulong x)
{
    return simt_uint_from_ulong(x);
}
SIMT_INLINE_ vuint simt_high_word(vulong x)
{
    return simt_uint_from_ulong(x >> 32);
}
SIMT_INLINE_ vulong simt_join_words(vuint high, vuint low)
{
    return simt_ulong_from_uint(high) << 32 | simt_ulong_from_uint(low);
}

SIMT_INLINE_ vint simt_popc(vuint x)
{
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return (vint)(((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

SIMT_INLINE_ vint simt_popcll(vulong x)
{
    return simt_popc(simt_low_word(x)) + simt_popc(simt_high_word(x));
}

SIMT_INLINE_ vint simt_clz(vuint x)
{
    /* Read from the exponent of x as a float. Clearing each bit that follows a set one keeps the
     * rounding from carrying, and 0.5 gives zero an exponent of its own. */
    vint sparse = (vint)(x & ~(x >> 1));
    vint exponent = (vint)(simt_float_from_int(sparse) + 0.5f) >> 23;
    return (158 - exponent) & ~((vint)x >> 31);
}

SIMT_INLINE_ vint simt_clzll(vulong x)
{
    vint high = simt_clz(simt_high_word(x));
    return high + (simt_clz(simt_low_word(x)) & (high == 32));
}

SIMT_INLINE_ vint simt_ffs(vuint x)
{
    return 32 - simt_clz(x & -x);
}
SIMT_INLINE_ vint simt_ffsll(vulong x)
{
    return 64 - simt_clzll(x & -x);
}

SIMT_INLINE_ vuint simt_brev(vuint x)
{
    x = (x >> 1 & 0x55555555) | (x & 0x55555555) << 1;
    x = (x >> 2 & 0x33333333) | (x & 0x33333333) << 2;
    x = (x >> 4 & 0x0f0f0f0f) | (x & 0x0f0f0f0f) << 4;
    x = (x >> 8 & 0x00ff00ff) | (x & 0x00ff00ff) << 8;
    return x >> 16 | x << 16;
}

SIMT_INLINE_ vulong simt_brevll(vulong x)
{
    return simt_join_words(simt_brev(simt_low_word(x)), simt_brev(simt_high_word(x)));
}

SIMT_INLINE_ vint simt_multiply_high_int(vint a, vint b)
{
    return simt_int_from_long(simt_long_from_int(a) * simt_long_from_int(b) >> 32);
}

SIMT_INLINE_ vuint simt_multiply_high_uint(vuint a, vuint b)
{
    return simt_high_word(simt_ulong_from_uint(a) * simt_ulong_from_uint(b));
}

SIMT_INLINE_ vulong simt_multiply_high_ulong(vulong a, vulong b)
{
    vulong a_low = a & UINT32_MAX, a_high = a >> 32, b_low = b & UINT32_MAX, b_high = b >> 32;
    vulong middle = a_high * b_low + (a_low * b_low >> 32);
    vulong carry = a_low * b_high + (middle & UINT32_MAX);
    return a_high * b_high + (middle >> 32) + (carry >> 32);
}

SIMT_INLINE_ vlong simt_multiply_high_long(vlong a, vlong b)
{
    vulong high = simt_multiply_high_ulong((vulong)a, (vulong)b);
    return (vlong)(high - (vulong)(a >> 63 & b) - (vulong)(b >> 63 & a));
}

#define SIMT_MULTIPLY_HIGH_(suffix, a, b)                                                    \
    __extension__({                                                                          \
        SIMT_LET_(simt_a, a);                                                                \
        SIMT_LET_(simt_b, b);                                                                \
        v##suffix simt_high =                                                                \
            simt_multiply_high_##suffix(SIMT_TO_(suffix, simt_a), SIMT_TO_(suffix, simt_b)); \
        SIMT_LANES_IF_(SIMT_IS_LANES_(simt_a) || SIMT_IS_LANES_(simt_b), simt_high);         \
    })

#endif
