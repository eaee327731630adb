/* Writing memory. A lane that is off writes nothing; of lanes that write one address, the highest
 * wins. */
#ifndef SIMT_KERNEL_STORE_H
#define SIMT_KERNEL_STORE_H

#include <simt/kernel/packed.h>

/* `pointer[i] = value` in each active lane. The value converts to the pointer's type; for 8- and
 * 16-bit elements it converts to int, and its low bits are kept. */
#define STORE(pointer, i, ...)                     \
    __extension__({                                \
        SIMT_LET_ACCESS_(pointer, i, #pointer);    \
        SIMT_STORE_(*simt_pointer, (__VA_ARGS__)); \
    })

/* `pointer[i].field = value` in each active lane. */
#define STORE_FIELD(pointer, i, field, ...)                            \
    __extension__({                                                    \
        SIMT_LET_ACCESS_(pointer, i, #pointer);                        \
        simt_where.base += offsetof(__typeof__(*simt_pointer), field); \
        SIMT_STORE_(simt_pointer->field, (__VA_ARGS__));               \
    })

/* The rest of this file is not for use by programs. */

SIMT_INLINE_ bool simt_is_one_address(const simt_access *access)
{
    return simt_rows_coincide(access) && simt_rows_uniform(access);
}

SIMT_INLINE_ int simt_last_lane(const simt_mask *mask)
{
    return SIMT_WARP_SIZE - 1 - __builtin_clz(mask->bits);
}

SIMT_INLINE_ void simt_store_rows(const simt_access *access, simt_format format, vint value)
{
    if (format == 4) {
        simt_regs regs = {value};
        SIMT_FOR_REGS_(k, *(simt_raw_reg *)simt_reg_address(access, k, 4) = regs.reg[k]);
        return;
    }
    simt_rows rows = {value};
    SIMT_TWICE_(r, 0, {
        void *row = simt_row_address(access, r);
        if (simt_format_bytes(format) == 1)
            *(simt_row_i8 *)row = __builtin_convertvector(rows.row[r], simt_row_i8);
        else
            *(simt_row_i16 *)row = __builtin_convertvector(rows.row[r], simt_row_i16);
    })
}

SIMT_INLINE_ void simt_store_narrow(const simt_access *access, simt_format format, vint value)
{
    const simt_mask *active = access->active;
    bool contiguous = simt_rows_contiguous(access, simt_format_bytes(format));
    if (contiguous)
        simt_prefetch_rows(access);
    if (SIMT_LIKELY_(contiguous && active->bits == SIMT_ALL_LANES_)) {
        simt_store_rows(access, format, value);
        return;
    }
    if (simt_is_one_address(access)) {
        if (active->bits)
            simt_write(simt_row_address(access, 0), format, value[simt_last_lane(active)]);
        return;
    }
    simt_regs regs = {value};
#if SIMT_ISA_MASKS_MEMORY
    if (format == 4 && contiguous) {
        SIMT_FOR_REGS_(k, simt_reg_store(simt_mask_reg(active, k), simt_reg_address(access, k, 4),
                                         regs.reg[k]));
        return;
    }
#endif
    if (simt_is_plain(access->index) &&
        simt_store_fixed(simt_address(access, 0), access->stride, format, active->bits,
                         &access->index->offset, &value))
        return;
    if (format == 4 && simt_is_butterfly(access)) {
        SIMT_FOR_REGS_(k, *(simt_raw_reg *)simt_butterfly_address(access, k) =
                              simt_butterfly_flip(access, regs.reg[k]));
        return;
    }
    simt_values values;
    values.narrow = value;
#if SIMT_ISA_MASKS_MEMORY
    /* It may write an element twice, which a volatile store must not. */
    if (format == 4 && access->stride == 4 && !access->index->is_far && !access->is_volatile &&
        active->bits != SIMT_ALL_LANES_ &&
        __builtin_popcount(active->bits) >= SIMT_MIN_PACKED_LANES_ &&
        simt_store_packed(simt_address(access, 0), &(simt_values){.narrow = access->index->offset},
                          &values, active->bits))
        return;
#endif
#if SIMT_ISA_SCATTERS
    /* A scatter costs the same however few lanes are on. */
    if (format == 4 && access->stride == 4 && !access->index->is_far &&
        __builtin_popcount(active->bits) > SIMT_WARP_SIZE / 2) {
        simt_regs offset = {access->index->offset};
        SIMT_FOR_REGS_(k, simt_reg_scatter(simt_mask_reg(active, k), simt_address(access, 0),
                                           offset.reg[k], regs.reg[k]));
        return;
    }
#endif
    simt_store_lanewise(access, format, &values);
}

SIMT_INLINE_ void simt_store_wide(const simt_access *access, simt_format format, vlong value)
{
    if (SIMT_LIKELY_(simt_rows_contiguous(access, 8) && access->active->bits == SIMT_ALL_LANES_)) {
        simt_wide_regs regs = {value};
        SIMT_FOR_REGS_(
            k, SIMT_TWICE_(at, 2 * k,
                           *(simt_raw_reg *)simt_reg_address(access, at, 8) = regs.reg[at]));
        return;
    }
    if (simt_is_one_address(access)) {
        if (access->active->bits)
            simt_write(simt_row_address(access, 0), format, value[simt_last_lane(access->active)]);
        return;
    }
    simt_values values;
    values.wide = value;
    simt_store_lanewise(access, format, &values);
}

#define SIMT_DEFINE_STORE_(suffix, bits, width)                                            \
    SIMT_INLINE_ void simt_store_##suffix(simt_access *access, simt_format format,         \
                                          v##suffix value)                                 \
    {                                                                                      \
        if (SIMT_TRACED_)                                                                  \
            simt_trace_access(access, SIMT_TRACE_STORE,                                    \
                              (simt_trace_memory){.bytes = (int)simt_format_bytes(format), \
                                                  .stored = SIMT_TRACE_VALUES_(value)});   \
        simt_pin_if_volatile(access);                                                      \
        simt_store_##width(access, format, (bits)value);                                   \
        simt_pin_if_volatile(access);                                                      \
    }
SIMT_DEFINE_STORE_(int, vint, narrow)
SIMT_DEFINE_STORE_(uint, vint, narrow)
SIMT_DEFINE_STORE_(float, vint, narrow)
SIMT_DEFINE_STORE_(long, vlong, wide)
SIMT_DEFINE_STORE_(ulong, vlong, wide)
SIMT_DEFINE_STORE_(double, vlong, wide)

/* A bool may hold only 0 or 1, whereas a true lane is usually -1. */
SIMT_INLINE_ void simt_store_bool(simt_access *access, simt_format format, vint value)
{
    simt_store_int(access, format, -(value != 0));
}

#define SIMT_STORE_(element, value)                             \
    SIMT_REQUIRE_WRITABLE_(element);                            \
    _Generic(element, bool                                      \
             : simt_store_bool, default                         \
             : _Generic(element, SIMT_BY_SCALAR_(simt_store)))( \
        &simt_where, SIMT_FORMAT_OF_(element), SIMT_AS_(SIMT_LANE_TYPE_(element), value))

#endif
