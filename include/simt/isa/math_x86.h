/* math.h's instructions on x86, where the three back ends differ in little but a prefix. SIMDe
 * lacks some of the 512-bit ones, and its fused multiply-add may round twice; those are native. */
#ifndef SIMT_ISA_MATH_X86_H
#define SIMT_ISA_MATH_X86_H

#if SIMT_REG_LANES == 16
#define SIMT_X86_(name) _mm512_##name
#define SIMT_X86_NATIVE_(name) _mm512_##name
#define SIMT_X86_ROUND_(suffix) _mm512_roundscale_##suffix
#define SIMT_X86_RSQRT_ _mm512_rsqrt14_ps
#define SIMT_ISA_RSQRT_BITS 14
#else
#if SIMT_REG_LANES == 8
#define SIMT_X86_(name) simde_mm256_##name
#define SIMT_X86_NATIVE_(name) _mm256_##name
#else
#define SIMT_X86_(name) simde_mm_##name
#define SIMT_X86_NATIVE_(name) _mm_##name
#endif
#define SIMT_X86_ROUND_(suffix) SIMT_X86_(round_##suffix)
#define SIMT_X86_RSQRT_ SIMT_X86_(rsqrt_ps)
#define SIMT_ISA_RSQRT_BITS 11
#endif

#if defined(__FMA__) || SIMT_REG_LANES == 16
#include <immintrin.h>
#define SIMT_ISA_FUSES 1
#define SIMT_X86_FMA_(suffix, scalar, a, b, c) (a) = SIMT_X86_NATIVE_(fmadd_##suffix)(a, b, c)
#else
#define SIMT_ISA_FUSES 0
#define SIMT_X86_FMA_(suffix, scalar, a, b, c)              \
    for (unsigned i = 0; i < sizeof(a) / sizeof(a)[0]; i++) \
    (a)[i] = scalar((a)[i], (b)[i], (c)[i])
#endif

#define SIMT_HIDE_(variable) __asm__("" : "+v"(variable))

/* The modes are those of the instruction, with 8 added to raise no exception. */
#define SIMT_DEFINE_ROUNDING_(reg, name, suffix, mode) \
    SIMT_INLINE_ reg reg##_##name(reg x)               \
    {                                                  \
        return SIMT_X86_ROUND_(suffix)(x, (mode) + 8); \
    }
#define SIMT_DEFINE_INSTRUCTIONS_(reg, suffix, scalar_fma) \
    SIMT_DEFINE_ROUNDING_(reg, rint, suffix, 0)            \
    SIMT_DEFINE_ROUNDING_(reg, floor, suffix, 1)           \
    SIMT_DEFINE_ROUNDING_(reg, ceil, suffix, 2)            \
    SIMT_DEFINE_ROUNDING_(reg, trunc, suffix, 3)           \
    SIMT_INLINE_ reg reg##_sqrt(reg x)                     \
    {                                                      \
        return SIMT_X86_(sqrt_##suffix)(x);                \
    }                                                      \
    SIMT_INLINE_ reg reg##_fma(reg a, reg b, reg c)        \
    {                                                      \
        SIMT_X86_FMA_(suffix, scalar_fma, a, b, c);        \
        return a;                                          \
    }
SIMT_DEFINE_INSTRUCTIONS_(simt_freg, ps, __builtin_fmaf)
SIMT_DEFINE_INSTRUCTIONS_(simt_dreg, pd, __builtin_fma)

SIMT_INLINE_ simt_freg simt_freg_rsqrt_estimate(simt_freg x)
{
    return SIMT_X86_RSQRT_(x);
}

SIMT_INLINE_ simt_ureg simt_ureg_max(simt_ureg a, simt_ureg b)
{
    typedef long long native __attribute__((vector_size(sizeof a)));
    return (simt_ureg)SIMT_X86_(max_epu32)((native)a, (native)b);
}

#endif
