/* Loads and stores that go one lane at a time: the last resort, kept out of line so that it does
 * not weigh on the loops around the fast paths. Not for use by programs. */
#ifndef SIMT_KERNEL_LANEWISE_H
#define SIMT_KERNEL_LANEWISE_H

#include <simt/kernel/access.h>

/* A warp's values: 64-bit ones, or any narrower widened to 32 bits. */
typedef union simt_values {
    vint narrow;
    vlong wide;
    int32_t narrow_lane[SIMT_WARP_SIZE];
    int64_t wide_lane[SIMT_WARP_SIZE];
} simt_values;

/* The size of an element in memory; negative for a narrow one that extends its sign. */
typedef int simt_format;

SIMT_INLINE_ size_t simt_format_bytes(simt_format format)
{
    return (size_t)(format < 0 ? -format : format);
}

/* Types through which to touch an element, whatever type the kernel knows it by. */
typedef int8_t __attribute__((may_alias)) simt_raw_i8;
typedef uint8_t __attribute__((may_alias)) simt_raw_u8;
typedef int16_t __attribute__((may_alias)) simt_raw_i16;
typedef uint16_t __attribute__((may_alias)) simt_raw_u16;
typedef int32_t __attribute__((may_alias)) simt_raw_i32;
typedef int64_t __attribute__((may_alias)) simt_raw_i64;

SIMT_INLINE_ int64_t simt_read(const void *address, simt_format format)
{
    switch (format) {
    case -1:
        return *(const simt_raw_i8 *)address;
    case 1:
        return *(const simt_raw_u8 *)address;
    case -2:
        return *(const simt_raw_i16 *)address;
    case 2:
        return *(const simt_raw_u16 *)address;
    case 4:
        return *(const simt_raw_i32 *)address;
    default:
        return *(const simt_raw_i64 *)address;
    }
}

SIMT_INLINE_ void simt_write(void *address, simt_format format, int64_t value)
{
    switch (simt_format_bytes(format)) {
    case 1:
        *(simt_raw_i8 *)address = (int8_t)value;
        break;
    case 2:
        *(simt_raw_i16 *)address = (int16_t)value;
        break;
    case 4:
        *(simt_raw_i32 *)address = (int32_t)value;
        break;
    default:
        *(simt_raw_i64 *)address = value;
    }
}

SIMT_INLINE_ int64_t simt_get_lane(const simt_values *values, bool is_wide, uint32_t lane)
{
    return is_wide ? values->wide_lane[lane] : values->narrow_lane[lane];
}

SIMT_INLINE_ void simt_set_lane(simt_values *values, bool is_wide, uint32_t lane, int64_t value)
{
    if (is_wide)
        values->wide_lane[lane] = value;
    else
        values->narrow_lane[lane] = (int32_t)value;
}

/* The optimizer plugin redefines these two. Where it knows how far apart the lanes are, it makes
 * the access and returns true. */
SIMT_INLINE_ bool simt_load_fixed(const char *base, size_t stride, simt_format format,
                                  uint32_t active, const vint *offset, vint *value)
{
    (void)base, (void)stride, (void)format, (void)active, (void)offset, (void)value;
    return false;
}

SIMT_INLINE_ bool simt_store_fixed(char *base, size_t stride, simt_format format, uint32_t active,
                                   const vint *offset, const vint *value)
{
    (void)base, (void)stride, (void)format, (void)active, (void)offset, (void)value;
    return false;
}

/* Whether a lane's address is surely its row's plus its step. */
SIMT_INLINE_ bool simt_is_plain(const simt_index *index)
{
    return !index->is_far && !index->may_wrap;
}

/* The addresses of an access, in a form that a loop can index. */
typedef struct simt_addresses {
    simt_values index;
    char *base;
    size_t stride;
    bool is_far;
} simt_addresses;

SIMT_INLINE_ void simt_list_addresses(simt_addresses *list, const simt_access *access)
{
    list->is_far = access->index->is_far;
    list->stride = access->stride;
    if (list->is_far) {
        list->base = access->base;
        list->index.wide = access->index->far;
    } else {
        list->base = simt_address(access, 0);
        list->index.narrow = access->index->offset;
    }
}

SIMT_INLINE_ char *simt_lane_address(const simt_addresses *list, uint32_t lane)
{
    return list->base + simt_get_lane(&list->index, list->is_far, lane) * (ptrdiff_t)list->stride;
}

/* X(suffix, format) */
#define SIMT_FORMATS_(X) X(i8, -1) X(u8, 1) X(i16, -2) X(u16, 2) X(32, 4) X(64, 8)

/* Of lanes that store to one address the highest wins, as on every other path. */
#define SIMT_DEFINE_LANEWISE_(suffix, format)                                                     \
    SIMT_OUTLINE_ void simt_load_lanewise_##suffix(                                               \
        simt_values *restrict values, const simt_addresses *restrict list, uint32_t active)       \
    {                                                                                             \
        SIMT_SWEEP_LANES_(lane, active,                                                           \
                          simt_set_lane(values, (format) == 8, lane,                              \
                                        simt_read(simt_lane_address(list, lane), format)));       \
    }                                                                                             \
    SIMT_OUTLINE_ void simt_store_lanewise_##suffix(                                              \
        const simt_values *restrict values, const simt_addresses *restrict list, uint32_t active) \
    {                                                                                             \
        SIMT_SWEEP_LANES_(lane, active,                                                           \
                          simt_write(simt_lane_address(list, lane), format,                       \
                                     simt_get_lane(values, (format) == 8, lane)));                \
    }
SIMT_FORMATS_(SIMT_DEFINE_LANEWISE_)

#define SIMT_LOAD_CASE_(suffix, format)                                   \
    case format:                                                          \
        simt_load_lanewise_##suffix(values, &list, access->active->bits); \
        break;
#define SIMT_STORE_CASE_(suffix, format)                                   \
    case format:                                                           \
        simt_store_lanewise_##suffix(values, &list, access->active->bits); \
        break;

SIMT_INLINE_ void simt_load_lanewise(const simt_access *access, simt_format format,
                                     simt_values *values)
{
    simt_addresses list;
    simt_list_addresses(&list, access);
    switch (format) {
        SIMT_FORMATS_(SIMT_LOAD_CASE_)
    }
}

SIMT_INLINE_ void simt_store_lanewise(const simt_access *access, simt_format format,
                                      const simt_values *values)
{
    simt_addresses list;
    simt_list_addresses(&list, access);
    switch (format) {
        SIMT_FORMATS_(SIMT_STORE_CASE_)
    }
}

/* clang-format off */
#define SIMT_FORMAT_OF_(element)                                      \
    _Generic(element, signed char: -1, short: -2, char: (char)-1 < 0 ? -1 : 1, \
                      default: (int)sizeof(element))
/* clang-format on */

#endif
