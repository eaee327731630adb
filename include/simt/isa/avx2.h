/* The AVX2 back end; isa.h has the contract. It is chosen only where AVX2 is native, so SIMDe's
 * fallbacks for masked memory, which touch every lane, are never used. */
#ifndef SIMT_ISA_AVX2_H
#define SIMT_ISA_AVX2_H

#include <simde/x86/avx2.h>

#define SIMT_ISA_NAME "avx2"
#define SIMT_ISA_MASKS_MEMORY 1
#define SIMT_ISA_SCATTERS 0
#define SIMT_REG_LANES 8
#define SIMT_REGS 4
#define SIMT_FOR_REGS_(k, ...)           \
    do {                                 \
        SIMT_4_TIMES_(k, 0, __VA_ARGS__) \
    } while (0)

typedef int simt_ireg __attribute__((vector_size(32)));
typedef float simt_freg __attribute__((vector_size(32)));
typedef simt_ireg simt_reg_mask;

SIMT_INLINE_ simt_reg_mask simt_reg_mask_of_truth(simt_ireg truth)
{
    return truth;
}

SIMT_INLINE_ bool simt_reg_is_zero(simt_ireg value)
{
    return simde_mm256_movemask_ps((simde__m256)(value == 0)) == 0xff;
}

SIMT_INLINE_ simt_reg_mask simt_reg_mask_of_bits(uint32_t bits)
{
    const simt_ireg lane_bit = {1, 2, 4, 8, 16, 32, 64, 128};
    return (lane_bit & (int)bits) == lane_bit;
}

/* Hides that the lanes are booleans. Knowing it, Clang packs masks into bytes across branches. */
SIMT_INLINE_ simt_reg_mask simt_reg_settle(simt_reg_mask mask)
{
    __asm__("" : "+x"(mask));
    return mask;
}

SIMT_INLINE_ uint32_t simt_regs_bits(const simt_reg_mask *masks)
{
    uint32_t bits = 0;
    SIMT_FOR_REGS_(k, bits |= (uint32_t)simde_mm256_movemask_ps((simde__m256)masks[k]) << 8 * k);
    return bits;
}

SIMT_INLINE_ simt_ireg simt_reg_blend(simt_reg_mask mask, simt_ireg on, simt_ireg off)
{
    return (simt_ireg)simde_mm256_blendv_ps((simde__m256)off, (simde__m256)on, (simde__m256)mask);
}

SIMT_INLINE_ simt_ireg simt_reg_blend_wide(simt_reg_mask mask, int half, simt_ireg on,
                                           simt_ireg off)
{
    simt_reg_mask doubled = half ? __builtin_shufflevector(mask, mask, 4, 4, 5, 5, 6, 6, 7, 7)
                                 : __builtin_shufflevector(mask, mask, 0, 0, 1, 1, 2, 2, 3, 3);
    return (simt_ireg)simde_mm256_blendv_pd((simde__m256d)off, (simde__m256d)on,
                                            (simde__m256d)doubled);
}

SIMT_INLINE_ simt_ireg simt_reg_truncate(simt_freg value)
{
    return (simt_ireg)simde_mm256_cvttps_epi32((simde__m256)value);
}

SIMT_INLINE_ simt_ireg simt_reg_permute_within(simt_ireg value, simt_ireg source)
{
    return (simt_ireg)simde_mm256_permutevar8x32_epi32((simde__m256i)value, (simde__m256i)source);
}

SIMT_INLINE_ simt_ireg simt_reg_permute(const simt_ireg *warp, simt_ireg source)
{
    simt_ireg from[SIMT_REGS];
    SIMT_FOR_REGS_(k, from[k] = simt_reg_permute_within(warp[k], source));
    /* A blend reads only the sign of each lane. */
    simt_ireg odd = (simt_ireg)simde_mm256_slli_epi32((simde__m256i)source, 28);
    simt_ireg upper = (simt_ireg)simde_mm256_slli_epi32((simde__m256i)source, 27);
    return simt_reg_blend(upper, simt_reg_blend(odd, from[3], from[2]),
                          simt_reg_blend(odd, from[1], from[0]));
}

/* For each set of eight lanes, their numbers in a byte each, lowest first. */
#define SIMT_PLACE_(set, lane) \
    (uint64_t)(((set) >> (lane)&1) * (lane)) << 8 * __builtin_popcount((set) & ((1 << (lane)) - 1))
#define SIMT_PACKING_(set)                                                                  \
    SIMT_PLACE_(set, 1) | SIMT_PLACE_(set, 2) | SIMT_PLACE_(set, 3) | SIMT_PLACE_(set, 4) | \
        SIMT_PLACE_(set, 5) | SIMT_PLACE_(set, 6) | SIMT_PLACE_(set, 7),
#define SIMT_4_PACKINGS_(n) \
    SIMT_PACKING_(n) SIMT_PACKING_(n + 1) SIMT_PACKING_(n + 2) SIMT_PACKING_(n + 3)
#define SIMT_16_PACKINGS_(n) \
    SIMT_4_PACKINGS_(n) SIMT_4_PACKINGS_(n + 4) SIMT_4_PACKINGS_(n + 8) SIMT_4_PACKINGS_(n + 12)
#define SIMT_64_PACKINGS_(n) \
    SIMT_16_PACKINGS_(n)     \
    SIMT_16_PACKINGS_(n + 16) SIMT_16_PACKINGS_(n + 32) SIMT_16_PACKINGS_(n + 48)

SIMT_INLINE_ simt_ireg simt_reg_pack(uint32_t bits, simt_ireg value)
{
    static const uint64_t lanes[256] = {SIMT_64_PACKINGS_(0) SIMT_64_PACKINGS_(64)
                                            SIMT_64_PACKINGS_(128) SIMT_64_PACKINGS_(192)};
    return simt_reg_permute_within(
        value, (simt_ireg)simde_mm256_cvtepu8_epi32(simde_mm_cvtsi64_si128((int64_t)lanes[bits])));
}

SIMT_INLINE_ simt_ireg simt_reg_load(simt_reg_mask mask, const void *address)
{
    return (simt_ireg)simde_mm256_maskload_epi32(address, (simde__m256i)mask);
}

SIMT_INLINE_ void simt_reg_store(simt_reg_mask mask, void *address, simt_ireg value)
{
    /* A masked store takes dozens of micro-operations on AMD, so it is the last resort. */
    int bits = simde_mm256_movemask_ps((simde__m256)mask);
    if (bits == 0xff)
        simde_mm256_storeu_si256(address, (simde__m256i)value);
    else if (bits)
        simde_mm256_maskstore_epi32(address, (simde__m256i)mask, (simde__m256i)value);
}

SIMT_INLINE_ simt_ireg simt_reg_gather(simt_reg_mask mask, const void *base, simt_ireg index)
{
    return (simt_ireg)simde_mm256_mask_i32gather_epi32(
        simde_mm256_setzero_si256(), (const int *)base, (simde__m256i)index, (simde__m256i)mask, 4);
}

#endif
