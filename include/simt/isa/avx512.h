/* The AVX-512 back end; isa.h has the contract. SIMDe lacks the masked memory operations. */
#ifndef SIMT_ISA_AVX512_H
#define SIMT_ISA_AVX512_H

#include <immintrin.h>
#include <simde/x86/avx512/blend.h>
#include <simde/x86/avx512/permutex2var.h>

#define SIMT_ISA_NAME "avx512"
#define SIMT_ISA_MASKS_MEMORY 1
#define SIMT_ISA_SCATTERS 1
#define SIMT_REG_LANES 16
#define SIMT_REGS 2
#define SIMT_FOR_REGS_(k, ...)         \
    do {                               \
        SIMT_TWICE_(k, 0, __VA_ARGS__) \
    } while (0)

typedef int simt_ireg __attribute__((vector_size(64)));
typedef float simt_freg __attribute__((vector_size(64)));
typedef simde__mmask16 simt_reg_mask;

SIMT_INLINE_ simt_reg_mask simt_reg_mask_of_truth(simt_ireg truth)
{
    return _mm512_movepi32_mask((__m512i)truth);
}

SIMT_INLINE_ bool simt_reg_is_zero(simt_ireg value)
{
    return _mm512_test_epi32_mask((__m512i)value, (__m512i)value) == 0;
}

SIMT_INLINE_ simt_reg_mask simt_reg_mask_of_bits(uint32_t bits)
{
    return (simt_reg_mask)bits;
}

SIMT_INLINE_ simt_reg_mask simt_reg_settle(simt_reg_mask mask)
{
    return mask;
}

SIMT_INLINE_ uint32_t simt_regs_bits(const simt_reg_mask *masks)
{
    return masks[0] | (uint32_t)masks[1] << 16;
}

SIMT_INLINE_ simt_ireg simt_reg_blend(simt_reg_mask mask, simt_ireg on, simt_ireg off)
{
    return (simt_ireg)simde_mm512_mask_blend_epi32(mask, (simde__m512i)off, (simde__m512i)on);
}

SIMT_INLINE_ simt_ireg simt_reg_blend_wide(simt_reg_mask mask, int half, simt_ireg on,
                                           simt_ireg off)
{
    simde__mmask8 narrow = (simde__mmask8)(mask >> 8 * half);
    return (simt_ireg)simde_mm512_mask_blend_epi64(narrow, (simde__m512i)off, (simde__m512i)on);
}

SIMT_INLINE_ simt_ireg simt_reg_truncate(simt_freg value)
{
    return (simt_ireg)_mm512_cvttps_epi32((__m512)value);
}

SIMT_INLINE_ simt_ireg simt_reg_permute_within(simt_ireg value, simt_ireg source)
{
    return (simt_ireg)_mm512_permutexvar_epi32((__m512i)source, (__m512i)value);
}

SIMT_INLINE_ simt_ireg simt_reg_permute(const simt_ireg *warp, simt_ireg source)
{
    return (simt_ireg)simde_mm512_permutex2var_epi32((simde__m512i)warp[0], (simde__m512i)source,
                                                     (simde__m512i)warp[1]);
}

SIMT_INLINE_ simt_ireg simt_reg_pack(uint32_t bits, simt_ireg value)
{
    return (simt_ireg)_mm512_maskz_compress_epi32((simt_reg_mask)bits, (__m512i)value);
}

SIMT_INLINE_ simt_ireg simt_reg_load(simt_reg_mask mask, const void *address)
{
    return (simt_ireg)_mm512_maskz_loadu_epi32(mask, address);
}

SIMT_INLINE_ void simt_reg_store(simt_reg_mask mask, void *address, simt_ireg value)
{
    _mm512_mask_storeu_epi32(address, mask, (__m512i)value);
}

SIMT_INLINE_ simt_ireg simt_reg_gather(simt_reg_mask mask, const void *base, simt_ireg index)
{
    return (simt_ireg)_mm512_mask_i32gather_epi32(_mm512_setzero_si512(), mask, (__m512i)index,
                                                  base, 4);
}

SIMT_INLINE_ void simt_reg_scatter(simt_reg_mask mask, void *base, simt_ireg index, simt_ireg value)
{
    _mm512_mask_i32scatter_epi32(base, mask, (__m512i)index, (__m512i)value, 4);
}

#endif
