/* Shared memory: one copy for each block, undefined when the block starts. */
#ifndef SIMT_KERNEL_SHARED_H
#define SIMT_KERNEL_SHARED_H

#include <simt/kernel/access.h>

/* Declares `name` as a pointer to `count` elements, a constant. Arrays that are in scope together
 * may not pass SIMT_MAX_SHARED_BYTES, or the kernel does not compile. */
#define SHARED(type, name, ...) SIMT_SHARED_(type, name, sizeof(type) * (__VA_ARGS__), __COUNTER__)

/* Declares `name` as a pointer to the bytes given at launch. All such names point to the same. */
#define SHARED_DYNAMIC(type, name) \
    __typeof__(type) *const name = simt_find_shared(SIMT_HERE_(#name), NULL)

/* The rest of this file is not for use by programs. */

/* The linker gathers a pointer to every array in one section. That is how a launch knows a
 * kernel's static shared memory before running it. */
#ifdef __APPLE__
#define SIMT_LIST_SHARED_ __attribute__((used, section("__DATA,simt_shared")))
extern simt_shared_array *simt_arrays_begin[] __asm__("section$start$__DATA$simt_shared");
extern simt_shared_array *simt_arrays_end[] __asm__("section$end$__DATA$simt_shared");
#else
#define SIMT_LIST_SHARED_ __attribute__((used, retain, section("simt_shared")))
extern simt_shared_array *simt_arrays_begin[] __asm__("__start_simt_shared")
    __attribute__((visibility("hidden")));
extern simt_shared_array *simt_arrays_end[] __asm__("__stop_simt_shared")
    __attribute__((visibility("hidden")));
#endif

/* Makes the section exist, and its address identifies this file. */
SIMT_LIST_SHARED_ static simt_shared_array *simt_unit;

SIMT_INLINE_ size_t simt_shared_offset(simt_block *block, simt_shared_array *array)
{
    size_t offset = __atomic_load_n(&array->offset, __ATOMIC_RELAXED);
    return SIMT_LIKELY_(offset) ? offset : simt_abi_place_shared(block, array);
}

SIMT_INLINE_ void *simt_find_shared(const simt_warp *warp, const simt_mask *active,
                                    const simt_site *site, simt_shared_array *array)
{
    char *address =
        array ? warp->arena + simt_shared_offset(warp->block, array) : warp->dynamic_shared;
    if (SIMT_TRACED_)
        simt_emit(warp, active->bits, site,
                  &(simt_trace_event){SIMT_TRACE_SHARED, .shared = {array, address}});
    return __builtin_assume_aligned(address, SIMT_SHARED_ALIGNMENT_);
}

/* A running total at compile time. Declaration number n shadows simt_shared_n, which is otherwise
 * 0, with its size. Past number 99 of a file, only the launch checks the total. */
/* clang-format off */
#define SIMT_TEN_(f, n) \
    f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)
#define SIMT_HUNDRED_(f)                                                            \
    SIMT_TEN_(f, ) SIMT_TEN_(f, 1) SIMT_TEN_(f, 2) SIMT_TEN_(f, 3) SIMT_TEN_(f, 4)  \
    SIMT_TEN_(f, 5) SIMT_TEN_(f, 6) SIMT_TEN_(f, 7) SIMT_TEN_(f, 8) SIMT_TEN_(f, 9)
/* clang-format on */
#define SIMT_NO_BYTES_(n) simt_shared_##n = 0,
#define SIMT_PLUS_BYTES_(n) +simt_shared_##n
enum { SIMT_HUNDRED_(SIMT_NO_BYTES_) };

#define SIMT_SHARED_(type, name, size, number) SIMT_NUMBERED_SHARED_(type, name, size, number)
#define SIMT_NUMBERED_SHARED_(type, name, size, number)                                            \
    _Static_assert((size) > 0 && (size) <= SIMT_MAX_SHARED_BYTES &&                                \
                       (size)SIMT_HUNDRED_(SIMT_PLUS_BYTES_) <= SIMT_MAX_SHARED_BYTES,             \
                   "static shared memory must be 1 to 49152 bytes in all, and is not with `" #name \
                   "`: for more, use SHARED_DYNAMIC and opt in");                                  \
    enum { simt_shared_##number = (int)(size) };                                                   \
    static simt_shared_array simt_array_##name = {                                                 \
        {__FILE__, __LINE__, #name}, __func__, &simt_unit, sizeof(type), size, 0};                 \
    SIMT_LIST_SHARED_ static simt_shared_array *simt_listed_##name = &simt_array_##name;           \
    __typeof__(type) *const name = simt_find_shared(SIMT_HERE_(#name), &simt_array_##name)

#endif
