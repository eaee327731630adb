/* The 128-bit back end, NEON on Arm and SSE on x86; isa.h has the contract. */
#ifndef SIMT_ISA_SIMD128_H
#define SIMT_ISA_SIMD128_H

#include <simde/x86/sse4.1.h>

#ifdef __aarch64__
#include <arm_neon.h>
#define SIMT_ISA_NAME "neon"
#else
#define SIMT_ISA_NAME "sse"
#endif
#define SIMT_ISA_MASKS_MEMORY 0
#define SIMT_ISA_SCATTERS 0
#define SIMT_REG_LANES 4
#define SIMT_REGS 8
#define SIMT_FOR_REGS_(k, ...)           \
    do {                                 \
        SIMT_8_TIMES_(k, 0, __VA_ARGS__) \
    } while (0)

typedef int simt_ireg __attribute__((vector_size(16)));
typedef float simt_freg __attribute__((vector_size(16)));
typedef simt_ireg simt_reg_mask;

SIMT_INLINE_ simt_reg_mask simt_reg_mask_of_truth(simt_ireg truth)
{
    return truth;
}

SIMT_INLINE_ bool simt_reg_is_zero(simt_ireg value)
{
    return simde_mm_movemask_ps((simde__m128)(value == 0)) == 0xf;
}

SIMT_INLINE_ simt_reg_mask simt_reg_mask_of_bits(uint32_t bits)
{
    const simt_ireg lane_bit = {1, 2, 4, 8};
    return (lane_bit & (int)bits) == lane_bit;
}

/* Hides that the lanes are booleans. Knowing it, Clang packs masks into bytes across branches. */
SIMT_INLINE_ simt_reg_mask simt_reg_settle(simt_reg_mask mask)
{
#ifdef __aarch64__
    __asm__("" : "+w"(mask));
#else
    __asm__("" : "+x"(mask));
#endif
    return mask;
}

SIMT_INLINE_ simt_ireg simt_reg_truncate(simt_freg value)
{
    return (simt_ireg)simde_mm_cvttps_epi32((simde__m128)value);
}

/* The numbers of the four bytes of each of these lanes. */
SIMT_INLINE_ simt_ireg simt_reg_bytes_of(simt_ireg lanes)
{
    return lanes * 0x04040404 + 0x03020100;
}

SIMT_INLINE_ simt_ireg simt_reg_permute_within(simt_ireg value, simt_ireg source)
{
    return (simt_ireg)simde_mm_shuffle_epi8((simde__m128i)value,
                                            (simde__m128i)simt_reg_bytes_of(source));
}

#ifdef __aarch64__

/* SIMDe's versions of these three go lane by lane, or through several times the instructions. */

SIMT_INLINE_ uint32_t simt_regs_bits(const simt_reg_mask *masks)
{
    uint32x4_t bits = {0};
    SIMT_FOR_REGS_(k, bits |= (uint32x4_t)masks[k] & (uint32x4_t){1, 2, 4, 8} << 4 * k);
    return vaddvq_u32(bits);
}

SIMT_INLINE_ simt_ireg simt_reg_blend(simt_reg_mask mask, simt_ireg on, simt_ireg off)
{
    return (simt_ireg)vbslq_s32((uint32x4_t)mask, (int32x4_t)on, (int32x4_t)off);
}

SIMT_INLINE_ simt_ireg simt_reg_permute(const simt_ireg *warp, simt_ireg source)
{
    uint8x16x4_t halves[2];
    SIMT_FOR_REGS_(k, halves[k / 4].val[k % 4] = (uint8x16_t)warp[k]);
    uint8x16_t bytes = (uint8x16_t)simt_reg_bytes_of(source);
    return (simt_ireg)vqtbx4q_u8(vqtbl4q_u8(halves[0], bytes), halves[1], bytes - 64);
}

#else

SIMT_INLINE_ uint32_t simt_regs_bits(const simt_reg_mask *masks)
{
    uint32_t bits = 0;
    SIMT_FOR_REGS_(k, bits |= (uint32_t)simde_mm_movemask_ps((simde__m128)masks[k]) << 4 * k);
    return bits;
}

SIMT_INLINE_ simt_ireg simt_reg_blend(simt_reg_mask mask, simt_ireg on, simt_ireg off)
{
    return (simt_ireg)simde_mm_blendv_ps((simde__m128)off, (simde__m128)on, (simde__m128)mask);
}

SIMT_INLINE_ simt_ireg simt_reg_permute(const simt_ireg *warp, simt_ireg source)
{
    int lanes[32];
    __builtin_memcpy(lanes, warp, sizeof lanes);
    return (simt_ireg){lanes[source[0]], lanes[source[1]], lanes[source[2]], lanes[source[3]]};
}

#endif

SIMT_INLINE_ simt_ireg simt_reg_blend_wide(simt_reg_mask mask, int half, simt_ireg on,
                                           simt_ireg off)
{
    simt_reg_mask doubled = half ? __builtin_shufflevector(mask, mask, 2, 2, 3, 3)
                                 : __builtin_shufflevector(mask, mask, 0, 0, 1, 1);
    return simt_reg_blend(doubled, on, off);
}

#endif
