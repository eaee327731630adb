/* printf and assert, for each active lane. */
#ifndef SIMT_KERNEL_DEBUG_H
#define SIMT_KERNEL_DEBUG_H

#include <simt/kernel/convert.h>
#include <simt/kernel/trace.h>
#include <simt/variadic.h>

/* PRINTF(format, arguments...) prints once for each active lane, lowest first. It takes up to 32
 * arguments: lanes, scalars, or pointers for %s and %p. */
#define PRINTF(...)                                                                           \
    __extension__({                                                                           \
        const simt_print_argument simt_printed[] = {                                          \
            SIMT_EACH_REST_(SIMT_PRINTED_, __VA_ARGS__){0}};                                  \
        simt_abi_print(simt_frame->warp->block, SIMT_ACTIVE_->bits, SIMT_FIRST_(__VA_ARGS__), \
                       SIMT_COUNT_REST_(__VA_ARGS__), simt_printed);                          \
    })

/* Stops the launch with SIMT_ERROR_ASSERT if the condition is zero in an active lane. NDEBUG
 * removes it. */
#ifdef NDEBUG
#define ASSERT(...) ((void)0)
#else
#define ASSERT(...)                                                              \
    simt_assert(simt_frame->warp, SIMT_ACTIVE_, SIMT_STATIC_SITE_(#__VA_ARGS__), \
                SIMT_TRUTH_((__VA_ARGS__)))
#endif

/* The rest of this file is not for use by programs. */

SIMT_INLINE_ void simt_assert(const simt_warp *warp, const simt_mask *active, const simt_site *site,
                              vint condition)
{
    uint32_t failed = active->bits & ~simt_nonzero_bits(condition);
    if (SIMT_UNLIKELY_(failed))
        simt_abi_assert_failed(warp->block, site,
                               warp->index * SIMT_WARP_SIZE + __builtin_ctz(failed));
}

#define SIMT_DEFINE_PRINTED_(suffix, widened, kind)                                             \
    SIMT_INLINE_ simt_print_argument simt_printed_##suffix(v##suffix value)                     \
    {                                                                                           \
        simt_print_argument argument = {.type = (kind)};                                        \
        v##widened lanes = simt_##widened##_from_##suffix(value);                               \
        __builtin_memcpy(&argument.value, &lanes, sizeof lanes);                                \
        return argument;                                                                        \
    }                                                                                           \
    SIMT_INLINE_ simt_print_argument simt_printed_scalar_##suffix(__typeof__((v##suffix){0}[0]) \
                                                                      value)                    \
    {                                                                                           \
        return simt_printed_##suffix(simt_splat_##suffix(value));                               \
    }
SIMT_DEFINE_PRINTED_(int, long, SIMT_PRINT_SIGNED)
SIMT_DEFINE_PRINTED_(long, long, SIMT_PRINT_SIGNED)
SIMT_DEFINE_PRINTED_(uint, ulong, SIMT_PRINT_UNSIGNED)
SIMT_DEFINE_PRINTED_(ulong, ulong, SIMT_PRINT_UNSIGNED)
SIMT_DEFINE_PRINTED_(float, double, SIMT_PRINT_REAL)
SIMT_DEFINE_PRINTED_(double, double, SIMT_PRINT_REAL)

SIMT_INLINE_ simt_print_argument simt_printed_pointer(const volatile void *pointer)
{
    return (simt_print_argument){SIMT_PRINT_POINTER, {.pointer = (const void *)pointer}};
}

#define SIMT_PRINTED_(argument)                                                                  \
    __extension__({                                                                              \
        SIMT_LET_(simt_value, argument);                                                         \
        _Generic(simt_value, SIMT_BY_LANES_(simt_printed), SIMT_BY_SCALAR_(simt_printed_scalar), \
                 default                                                                         \
                 : simt_printed_pointer)(simt_value);                                            \
    }),

#endif
