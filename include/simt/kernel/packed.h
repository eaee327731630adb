/* Stores whose active lanes fill consecutive elements, as after a scan or an atomic counter has
 * given each its place. Not for use by programs. */
#ifndef SIMT_KERNEL_PACKED_H
#define SIMT_KERNEL_PACKED_H

#include <simt/kernel/load.h>

#if SIMT_ISA_MASKS_MEMORY

/* Fewer are quicker in a loop, and would not fill an AVX2 register. */
enum { SIMT_MIN_PACKED_LANES_ = 8 };

SIMT_INLINE_ uint32_t simt_bits_of_reg(uint32_t bits, int k)
{
    return bits >> k * SIMT_REG_LANES & ((1U << SIMT_REG_LANES) - 1);
}

/* How many lanes are on in the registers before k. */
SIMT_INLINE_ int simt_lanes_before(uint32_t bits, int k)
{
    return __builtin_popcount(bits & ((1U << k * SIMT_REG_LANES) - 1));
}

/* -1 in as many of a register's first lanes as `bits` has. */
SIMT_INLINE_ simt_ireg simt_packed_lanes(uint32_t bits)
{
    simt_regs lanes = {SIMT_LANE_NUMBERS_};
    return lanes.reg[0] < __builtin_popcount(bits);
}

SIMT_INLINE_ bool simt_is_packed(const simt_values *offsets, uint32_t active)
{
    int64_t first = offsets->narrow_lane[__builtin_ctz(active)];
    int64_t last = offsets->narrow_lane[SIMT_WARP_SIZE - 1 - __builtin_clz(active)];
    if (last - first != __builtin_popcount(active) - 1)
        return false;
    simt_regs steps = {(vint)((vuint)offsets->narrow - (uint32_t)first)},
              lanes = {SIMT_LANE_NUMBERS_};
    simt_ireg differences = {0};
    SIMT_FOR_REGS_(k, {
        uint32_t bits = simt_bits_of_reg(active, k);
        simt_ireg expected = lanes.reg[0] + simt_lanes_before(active, k);
        differences |= (simt_reg_pack(bits, steps.reg[k]) ^ expected) & simt_packed_lanes(bits);
    });
    return simt_reg_is_zero(differences);
}

/* Does the store if its lanes, of which there must be enough, are packed. A loop over them would
 * mispredict its end each time. */
SIMT_OUTLINE_ bool simt_store_packed(char *base, const simt_values *offsets,
                                     const simt_values *values, uint32_t active)
{
    if (!simt_is_packed(offsets, active))
        return false;
    simt_raw_i32 *to = (simt_raw_i32 *)base + offsets->narrow_lane[__builtin_ctz(active)];
    simt_regs regs = {values->narrow};
    SIMT_FOR_REGS_(k, regs.reg[k] = simt_reg_pack(simt_bits_of_reg(active, k), regs.reg[k]));
#if SIMT_REG_LANES == 16
    SIMT_FOR_REGS_(
        k, simt_reg_store(simt_reg_mask_of_truth(simt_packed_lanes(simt_bits_of_reg(active, k))),
                          to + simt_lanes_before(active, k), regs.reg[k]));
#else
    /* Masked stores are slow here, so whole registers overlap instead. */
    int last_start = __builtin_popcount(active) - SIMT_REG_LANES;
    int32_t packed[SIMT_WARP_SIZE];
    SIMT_FOR_REGS_(k, *(simt_raw_reg *)&packed[simt_lanes_before(active, k)] = regs.reg[k]);
    SIMT_FOR_REGS_(k, {
        int start = k * SIMT_REG_LANES < last_start ? k * SIMT_REG_LANES : last_start;
        *(simt_raw_reg *)&to[start] = *(simt_raw_reg *)&packed[start];
    });
#endif
    return true;
}

#endif

#endif
