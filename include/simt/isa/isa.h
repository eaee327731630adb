/* Picks the back end that the compiler's target allows.
 *
 * A back end works on one register of 32-bit lanes at a time, and defines:
 *
 *   SIMT_ISA_NAME, SIMT_REG_LANES, SIMT_REGS    its name and geometry
 *   SIMT_FOR_REGS_(k, statement)                the statement once for each register of a warp
 *   simt_ireg, simt_freg                        a register of ints, of floats
 *   simt_reg_mask                               a set of a register's lanes; &, | and ~ apply
 *   simt_reg_mask_of_truth, _of_bits            make one from lanes of -1 and 0, from a bit set
 *   simt_reg_is_zero                            whether all lanes are
 *   simt_reg_settle, simt_regs_bits             make a mask fit for keeping; turn masks into bits
 *   simt_reg_blend, simt_reg_blend_wide         choose between 32-bit, between 64-bit lanes
 *   simt_reg_truncate                           float to int; any value when out of range
 *   simt_reg_permute, simt_reg_permute_within   pick lanes from a whole warp, from one register
 *
 * If SIMT_ISA_MASKS_MEMORY, it also has simt_reg_load, simt_reg_store and simt_reg_gather, and if
 * SIMT_ISA_SCATTERS, simt_reg_scatter. These never touch the memory of a lane that is off. With the
 * first comes simt_reg_pack, which moves a set of lanes to the front. */
#ifndef SIMT_ISA_ISA_H
#define SIMT_ISA_ISA_H

#include <stdbool.h>
#include <stdint.h>

#define SIMT_INLINE_ static inline __attribute__((always_inline))
#define SIMT_OUTLINE_ static __attribute__((noinline, unused))
#define SIMT_LIKELY_(condition) __builtin_expect(!!(condition), 1)
#define SIMT_UNLIKELY_(condition) __builtin_expect(!!(condition), 0)

/* Repetition without a loop: arrays indexed by constants become registers in the optimiser's first
 * pass, whereas loops are unrolled too late for the passes that matter here. */
#define SIMT_AT_(k, n, ...) \
    {                       \
        enum { k = (n) };   \
        __VA_ARGS__;        \
    }
#define SIMT_TWICE_(k, n, ...) SIMT_AT_(k, n, __VA_ARGS__) SIMT_AT_(k, (n) + 1, __VA_ARGS__)
#define SIMT_4_TIMES_(k, n, ...) SIMT_TWICE_(k, n, __VA_ARGS__) SIMT_TWICE_(k, (n) + 2, __VA_ARGS__)
#define SIMT_8_TIMES_(k, n, ...) \
    SIMT_4_TIMES_(k, n, __VA_ARGS__) SIMT_4_TIMES_(k, (n) + 4, __VA_ARGS__)
#define SIMT_16_TIMES_(k, n, ...) \
    SIMT_8_TIMES_(k, n, __VA_ARGS__) SIMT_8_TIMES_(k, (n) + 8, __VA_ARGS__)

#if defined(__AVX512F__) && defined(__AVX512DQ__)
#include <simt/isa/avx512.h>
#elif defined(__AVX2__)
#include <simt/isa/avx2.h>
#else
#include <simt/isa/simd128.h>
#endif

#endif
