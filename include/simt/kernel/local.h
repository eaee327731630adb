/* Per-thread arrays. CUDA's `float a[8]` is `vfloat a[8]`, which a uniform index subscripts as in
 * C: `a[k]`, `SET(a[k], v)`. These are for an index that differs between lanes. */
#ifndef SIMT_KERNEL_LOCAL_H
#define SIMT_KERNEL_LOCAL_H

#include <simt/kernel/store.h>

/* Each active lane's own array[i]. */
#define LOAD_LOCAL(array, ...)                                                             \
    __extension__({                                                                        \
        SIMT_LET_LOCAL_(array, (__VA_ARGS__));                                             \
        simt_values simt_loaded;                                                           \
        simt_load_local(&simt_where, sizeof *simt_pointer / SIMT_WARP_SIZE, &simt_loaded); \
        __typeof__((void)0, *simt_pointer) simt_value;                                     \
        __builtin_memcpy(&simt_value, &simt_loaded, sizeof simt_value);                    \
        simt_value;                                                                        \
    })

/* `array[i] = value` in each active lane's own array. */
#define STORE_LOCAL(array, i, ...)                                                          \
    __extension__({                                                                         \
        SIMT_LET_LOCAL_(array, i);                                                          \
        SIMT_REQUIRE_WRITABLE_(*simt_pointer);                                              \
        SIMT_LET_(simt_value, SIMT_AS_(__typeof__(*simt_pointer), (__VA_ARGS__)));          \
        simt_values simt_stored;                                                            \
        __builtin_memcpy(&simt_stored, &simt_value, sizeof simt_value);                     \
        simt_store_lanewise(&simt_where, sizeof simt_value / SIMT_WARP_SIZE, &simt_stored); \
    })

/* The rest of this file is not for use by programs. */

/* Turns an access to whole lane vectors into one to each lane's own element of them. */
SIMT_INLINE_ void simt_locate_local(simt_access *access, simt_index *index, size_t length)
{
    if (SIMT_TRACED_)
        simt_trace_access(
            access, SIMT_TRACE_LOCAL,
            (simt_trace_memory){.bytes = (int)access->stride / SIMT_WARP_SIZE, .length = length});
    vuint element = simt_uint_from_long(simt_index_lanes(index));
    simt_index_int(index, (vint)(element * SIMT_WARP_SIZE) | SIMT_LANE_NUMBERS_);
    access->stride /= SIMT_WARP_SIZE;
}

SIMT_INLINE_ void simt_load_local(const simt_access *access, size_t bytes, simt_values *values)
{
    if (bytes == 4)
        values->narrow = simt_load_narrow(access, 4);
    else
        values->wide = simt_load_wide(access);
}

#define SIMT_LET_LOCAL_(array, i)                                    \
    SIMT_LET_ACCESS_(array, i, #array);                              \
    _Static_assert(SIMT_IS_LANES_(*simt_pointer),                    \
                   "a per-thread array is an array of a lane type"); \
                                                                     \
    simt_locate_local(&simt_where, &simt_which, sizeof(array) / (sizeof *simt_pointer))

#endif
