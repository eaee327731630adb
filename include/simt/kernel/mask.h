/* Sets of lanes. Not for use by programs. */
#ifndef SIMT_KERNEL_MASK_H
#define SIMT_KERNEL_MASK_H

#include <simt/kernel/types.h>

/* Kept in two forms, registers for blending and bits for branching. The optimiser drops whichever
 * a stretch of code does not use. */
typedef struct simt_mask {
    simt_reg_mask reg[SIMT_REGS];
    uint32_t bits;
} simt_mask;

#define SIMT_ALL_LANES_ UINT32_MAX

/* Visits the lanes of a bit set, lowest first. */
#define SIMT_FOR_LANES_(lane, bits)                                      \
    for (uint32_t simt_left = (bits), lane;                              \
         simt_left && (lane = (uint32_t)__builtin_ctz(simt_left), true); \
         simt_left &= simt_left - 1)

/* The same for a statement that is cheap beside finding its lane, when all lanes are usually on. */
#define SIMT_SWEEP_LANES_(lane, bits, ...)                                                 \
    do {                                                                                   \
        if ((bits) == SIMT_ALL_LANES_) {                                                   \
            _Pragma("GCC unroll 8") for (uint32_t lane = 0; lane < SIMT_WARP_SIZE; lane++) \
            {                                                                              \
                __VA_ARGS__;                                                               \
            }                                                                              \
        } else {                                                                           \
            SIMT_FOR_LANES_(lane, bits)                                                    \
            {                                                                              \
                __VA_ARGS__;                                                               \
            }                                                                              \
        }                                                                                  \
    } while (0)

SIMT_INLINE_ uint32_t simt_nonzero_bits(vint value)
{
    simt_regs truth = {SIMT_COMPARE_(value, !=, 0)};
    simt_reg_mask masks[SIMT_REGS];
    SIMT_FOR_REGS_(k, masks[k] = simt_reg_mask_of_truth(truth.reg[k]));
    return simt_regs_bits(masks);
}

SIMT_INLINE_ bool simt_all_zero(vint value)
{
    simt_regs regs = {value};
    simt_ireg any = {0};
    SIMT_FOR_REGS_(k, any |= regs.reg[k]);
    return simt_reg_is_zero(any);
}

SIMT_INLINE_ simt_mask simt_mask_of_bits(uint32_t bits)
{
    simt_mask mask;
    mask.bits = bits;
    SIMT_FOR_REGS_(k, mask.reg[k] = simt_reg_mask_of_bits(bits >> SIMT_REG_LANES * k));
    if (!__builtin_constant_p(bits))
        SIMT_FOR_REGS_(k, mask.reg[k] = simt_reg_settle(mask.reg[k]));
    return mask;
}

/* The optimizer plugin redefines these two, after which only a mask's bits are ever used. */
SIMT_INLINE_ uint32_t simt_condition_bits(const vint *truth, const simt_reg_mask *regs)
{
    (void)truth;
    return simt_regs_bits(regs);
}

SIMT_INLINE_ bool simt_truth_from_bits(vint *truth, uint32_t bits)
{
    (void)truth, (void)bits;
    return false;
}

SIMT_INLINE_ simt_mask simt_mask_of_lanes(vint condition)
{
    simt_regs truth = {SIMT_COMPARE_(condition, !=, 0)};
    simt_mask mask;
    SIMT_FOR_REGS_(k, mask.reg[k] = simt_reg_settle(simt_reg_mask_of_truth(truth.reg[k])));
    mask.bits = simt_condition_bits(&truth.lanes, mask.reg);
    return mask;
}

SIMT_INLINE_ simt_reg_mask simt_mask_reg(const simt_mask *mask, int k)
{
    simt_regs truth;
    return simt_truth_from_bits(&truth.lanes, mask->bits) ? simt_reg_mask_of_truth(truth.reg[k])
                                                          : mask->reg[k];
}

SIMT_INLINE_ void simt_mask_keep(simt_mask *mask, const simt_mask *kept)
{
    SIMT_FOR_REGS_(k, mask->reg[k] &= kept->reg[k]);
    mask->bits &= kept->bits;
}

SIMT_INLINE_ void simt_mask_remove(simt_mask *mask, const simt_mask *removed)
{
    SIMT_FOR_REGS_(k, mask->reg[k] &= (simt_reg_mask)~removed->reg[k]);
    mask->bits &= ~removed->bits;
}

SIMT_INLINE_ vint simt_blend_narrow(const simt_reg_mask *mask, vint on, vint off)
{
    simt_regs a = {on}, b = {off};
    SIMT_FOR_REGS_(k, a.reg[k] = simt_reg_blend(mask[k], a.reg[k], b.reg[k]));
    return a.lanes;
}

SIMT_INLINE_ vlong simt_blend_wide(const simt_reg_mask *mask, vlong on, vlong off)
{
    simt_wide_regs a = {on}, b = {off};
    SIMT_FOR_REGS_(
        k, SIMT_TWICE_(at, 2 * k,
                       a.reg[at] = simt_reg_blend_wide(mask[k], at % 2, a.reg[at], b.reg[at])));
    return a.lanes;
}

/* simt_blend_* takes `on` in the lanes of a mask, and simt_pick_* where a condition is nonzero. */
#define SIMT_DEFINE_BLEND_(suffix, lanes, integers, width)                                   \
    SIMT_INLINE_ lanes simt_pick_##suffix(vint condition, lanes on, lanes off)               \
    {                                                                                        \
        integers holds = __builtin_convertvector(SIMT_COMPARE_(condition, !=, 0), integers); \
        return SIMT_MIX_(holds, on, off);                                                    \
    }                                                                                        \
    SIMT_INLINE_ lanes simt_blend_##suffix(const simt_mask *mask, lanes on, lanes off)       \
    {                                                                                        \
        vint truth;                                                                          \
        if (simt_truth_from_bits(&truth, mask->bits))                                        \
            return simt_pick_##suffix(truth, on, off);                                       \
        return (lanes)simt_blend_##width(mask->reg, (integers)on, (integers)off);            \
    }
SIMT_DEFINE_BLEND_(int, vint, vint, narrow)
SIMT_DEFINE_BLEND_(uint, vuint, vint, narrow)
SIMT_DEFINE_BLEND_(float, vfloat, vint, narrow)
SIMT_DEFINE_BLEND_(long, vlong, vlong, wide)
SIMT_DEFINE_BLEND_(ulong, vulong, vlong, wide)
SIMT_DEFINE_BLEND_(double, vdouble, vlong, wide)

/* Any condition as a vint that is nonzero where it holds. */
SIMT_INLINE_ vint simt_truth_int(vint value)
{
    return value;
}
SIMT_INLINE_ vint simt_truth_uint(vuint value)
{
    return (vint)value;
}
SIMT_INLINE_ vint simt_truth_float(vfloat value)
{
    return SIMT_COMPARE_(value, !=, 0);
}
SIMT_INLINE_ vint simt_truth_long(vlong value)
{
    return __builtin_convertvector(SIMT_COMPARE_(value, !=, 0), vint);
}
SIMT_INLINE_ vint simt_truth_ulong(vulong value)
{
    return simt_truth_long((vlong)value);
}
SIMT_INLINE_ vint simt_truth_double(vdouble value)
{
    return simt_truth_long(SIMT_COMPARE_(value, !=, 0));
}
SIMT_INLINE_ vint simt_truth_scalar(bool value)
{
    return simt_splat_int(-(int)value);
}

#define SIMT_TRUTH_OF_(name) \
    _Generic(name, SIMT_BY_LANES_(simt_truth), default : simt_truth_scalar)(name)
#define SIMT_TRUTH_(condition)             \
    __extension__({                        \
        SIMT_LET_(simt_tested, condition); \
        SIMT_TRUTH_OF_(simt_tested);       \
    })

#endif
