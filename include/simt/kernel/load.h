/* Reading memory. A lane that is off reads nothing, and its result is unspecified. */
#ifndef SIMT_KERNEL_LOAD_H
#define SIMT_KERNEL_LOAD_H

#include <simt/kernel/lanewise.h>

/* pointer[i] in each active lane. `i` is any integer, scalar or lanes. The result is lanes of the
 * pointer's type; 8- and 16-bit elements widen to a vint. */
#define LOAD(pointer, ...)                                  \
    __extension__({                                         \
        SIMT_LET_ACCESS_(pointer, (__VA_ARGS__), #pointer); \
        SIMT_LOAD_(*simt_pointer);                          \
    })

/* pointer[i].field in each active lane. */
#define LOAD_FIELD(pointer, i, field)                                  \
    __extension__({                                                    \
        SIMT_LET_ACCESS_(pointer, i, #pointer);                        \
        simt_where.base += offsetof(__typeof__(*simt_pointer), field); \
        SIMT_LOAD_(simt_pointer->field);                               \
    })

/* The rest of this file is not for use by programs. */

/* A row of elements as it lies in memory. */
#define SIMT_DEFINE_ROW_(name, element) \
    typedef element name                \
        __attribute__((vector_size(SIMT_ROW_LANES * sizeof(element)), aligned(1), may_alias))
SIMT_DEFINE_ROW_(simt_row_i8, int8_t);
SIMT_DEFINE_ROW_(simt_row_u8, uint8_t);
SIMT_DEFINE_ROW_(simt_row_i16, int16_t);
SIMT_DEFINE_ROW_(simt_row_u16, uint16_t);
SIMT_DEFINE_ROW_(simt_row_i32, int);
typedef simt_ireg __attribute__((aligned(1), may_alias)) simt_raw_reg;

typedef union simt_rows {
    vint lanes;
    int __attribute__((vector_size(SIMT_ROW_LANES * sizeof(int)))) row[2];
} simt_rows;

/* Where register k of a warp with contiguous rows lies, for elements of `bytes` 4 or 8. */
SIMT_INLINE_ char *simt_reg_address(const simt_access *access, int k, int bytes)
{
    int row_regs = SIMT_ROW_REGS * bytes / 4;
    return simt_row_address(access, k / row_regs) + (size_t)(k % row_regs) * sizeof(simt_ireg);
}

SIMT_INLINE_ vint simt_load_rows(const simt_access *access, simt_format format)
{
    if (format == 4) {
        simt_regs regs;
        SIMT_FOR_REGS_(k, regs.reg[k] = *(simt_raw_reg *)simt_reg_address(access, k, 4));
        return regs.lanes;
    }
    simt_rows rows;
    SIMT_TWICE_(r, 0, {
        const void *row = simt_row_address(access, r);
        rows.row[r] =
            format == -1   ? __builtin_convertvector(*(const simt_row_i8 *)row, simt_row_i32)
            : format == 1  ? __builtin_convertvector(*(const simt_row_u8 *)row, simt_row_i32)
            : format == -2 ? __builtin_convertvector(*(const simt_row_i16 *)row, simt_row_i32)
                           : __builtin_convertvector(*(const simt_row_u16 *)row, simt_row_i32);
    })
    return rows.lanes;
}

/* The one element that a uniform row reads, if any of its lanes is on. */
SIMT_INLINE_ int64_t simt_load_uniform_row(const simt_access *access, simt_format format, int row)
{
    uint32_t active = access->active->bits;
    if (!simt_rows_coincide(access))
        active = (uint16_t)(active >> row * SIMT_ROW_LANES);
    return SIMT_LIKELY_(active) ? simt_read(simt_row_address(access, row), format) : 0;
}

SIMT_INLINE_ vint simt_load_narrow(const simt_access *access, simt_format format)
{
    const simt_mask *active = access->active;
    bool contiguous = simt_rows_contiguous(access, simt_format_bytes(format));
    if (contiguous)
        simt_prefetch_rows(access);
    simt_regs regs;
#if SIMT_ISA_MASKS_MEMORY
    /* A masked load costs less than asking whether all lanes are on. */
    if (SIMT_LIKELY_(format == 4 && contiguous)) {
        SIMT_FOR_REGS_(k, regs.reg[k] = simt_reg_load(simt_mask_reg(active, k),
                                                      simt_reg_address(access, k, 4)));
        return regs.lanes;
    }
#endif
    if (SIMT_LIKELY_(contiguous && active->bits == SIMT_ALL_LANES_))
        return simt_load_rows(access, format);

    if (SIMT_LIKELY_(simt_rows_uniform(access))) {
        int first = (int)simt_load_uniform_row(access, format, 0);
        if (simt_rows_coincide(access))
            return simt_splat_int(first);
        return simt_fill_rows(first, (int)simt_load_uniform_row(access, format, 1));
    }
    vint fixed;
    if (simt_is_plain(access->index) &&
        simt_load_fixed(simt_address(access, 0), access->stride, format, active->bits,
                        &access->index->offset, &fixed))
        return fixed;
    if (format == 4 && simt_is_butterfly(access)) {
        SIMT_FOR_REGS_(k, regs.reg[k] = simt_butterfly_flip(
                              access, *(simt_raw_reg *)simt_butterfly_address(access, k)));
        return regs.lanes;
    }
#if SIMT_ISA_MASKS_MEMORY
    if (format == 4 && access->stride == 4 && !access->index->is_far) {
        regs.lanes = access->index->offset;
        SIMT_FOR_REGS_(k, regs.reg[k] = simt_reg_gather(simt_mask_reg(active, k),
                                                        simt_address(access, 0), regs.reg[k]));
        return regs.lanes;
    }
#endif
    simt_values values;
    values.narrow = simt_splat_int(0);
    simt_load_lanewise(access, format, &values);
    return values.narrow;
}

SIMT_INLINE_ vlong simt_load_wide(const simt_access *access)
{
    simt_wide_regs regs;
    if (SIMT_LIKELY_(simt_rows_contiguous(access, 8) && access->active->bits == SIMT_ALL_LANES_)) {
        SIMT_FOR_REGS_(
            k, SIMT_TWICE_(at, 2 * k,
                           regs.reg[at] = *(simt_raw_reg *)simt_reg_address(access, at, 8)));
        return regs.lanes;
    }
    if (SIMT_LIKELY_(simt_rows_uniform(access))) {
        typedef int64_t reg __attribute__((vector_size(sizeof(simt_ireg))));
        SIMT_TWICE_(r, 0, {
            reg value = (reg){0} + simt_load_uniform_row(access, 8, r);
            SIMT_FOR_REGS_(k, regs.reg[r * SIMT_REGS + k] = (simt_ireg)value);
        })
        return regs.lanes;
    }
    simt_values values;
    values.wide = simt_splat_long(0);
    simt_load_lanewise(access, 8, &values);
    return values.wide;
}

#define SIMT_DEFINE_LOAD_(suffix, loaded)                                                    \
    SIMT_INLINE_ v##suffix simt_load_##suffix(simt_access *access, simt_format format)       \
    {                                                                                        \
        if (SIMT_TRACED_)                                                                    \
            simt_trace_access(access, SIMT_TRACE_LOAD,                                       \
                              (simt_trace_memory){.bytes = (int)simt_format_bytes(format)}); \
        simt_pin_if_volatile(access);                                                        \
        v##suffix value = (v##suffix)(loaded);                                               \
        simt_pin_if_volatile(access);                                                        \
        if (access->is_volatile)                                                             \
            simt_poll(access->warp);                                                         \
        return value;                                                                        \
    }
SIMT_DEFINE_LOAD_(int, simt_load_narrow(access, format))
SIMT_DEFINE_LOAD_(uint, simt_load_narrow(access, 4))
SIMT_DEFINE_LOAD_(float, simt_load_narrow(access, 4))
SIMT_DEFINE_LOAD_(long, simt_load_wide(access))
SIMT_DEFINE_LOAD_(ulong, simt_load_wide(access))
SIMT_DEFINE_LOAD_(double, simt_load_wide(access))

#define SIMT_LOAD_(element) \
    _Generic(element, SIMT_BY_SCALAR_(simt_load))(&simt_where, SIMT_FORMAT_OF_(element))

#endif
