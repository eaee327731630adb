/* math.h's instructions on Arm. SIMDe takes square roots lane by lane, so these are native. */
#ifndef SIMT_ISA_MATH_NEON_H
#define SIMT_ISA_MATH_NEON_H

#include <arm_neon.h>

#define SIMT_ISA_FUSES 1
#define SIMT_ISA_RSQRT_BITS 15
#define SIMT_HIDE_(variable) __asm__("" : "+w"(variable))

#define SIMT_DEFINE_INSTRUCTION_(reg, name, native, instruction) \
    SIMT_INLINE_ reg reg##_##name(reg x)                         \
    {                                                            \
        return (reg)instruction((native)x);                      \
    }
#define SIMT_DEFINE_INSTRUCTIONS_(reg, native, suffix)               \
    SIMT_DEFINE_INSTRUCTION_(reg, sqrt, native, vsqrtq_##suffix)     \
    SIMT_DEFINE_INSTRUCTION_(reg, floor, native, vrndmq_##suffix)    \
    SIMT_DEFINE_INSTRUCTION_(reg, ceil, native, vrndpq_##suffix)     \
    SIMT_DEFINE_INSTRUCTION_(reg, trunc, native, vrndq_##suffix)     \
    SIMT_DEFINE_INSTRUCTION_(reg, rint, native, vrndnq_##suffix)     \
    SIMT_INLINE_ reg reg##_fma(reg a, reg b, reg c)                  \
    {                                                                \
        return (reg)vfmaq_##suffix((native)c, (native)a, (native)b); \
    }
SIMT_DEFINE_INSTRUCTIONS_(simt_freg, float32x4_t, f32)
SIMT_DEFINE_INSTRUCTIONS_(simt_dreg, float64x2_t, f64)

/* The instruction alone gives 8 bits. */
SIMT_INLINE_ simt_freg simt_freg_rsqrt_estimate(simt_freg x)
{
    float32x4_t rough = vrsqrteq_f32((float32x4_t)x);
    return (simt_freg)(rough * vrsqrtsq_f32(rough * (float32x4_t)x, rough));
}

SIMT_INLINE_ simt_ureg simt_ureg_max(simt_ureg a, simt_ureg b)
{
    return (simt_ureg)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
}

#endif
