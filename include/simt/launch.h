/* Declaring and launching kernels. Included by <simt/simt.h>. */
#ifndef SIMT_LAUNCH_H
#define SIMT_LAUNCH_H

#include <simt/abi.h>
#include <simt/variadic.h>

/* SIMT_DIM(x[, y[, z]]) is a simt_dim whose missing extents are 1. */
#define SIMT_DIM(...) SIMT_DIM_(__VA_ARGS__, 1, 1, )

/* SIMT_DECLARE_KERNEL(name, (type, parameter)...);
 *
 * Lets this file launch a kernel that SIMT_KERNEL defines in another. */
#define SIMT_DECLARE_KERNEL(...) \
    SIMT_EXTERN_ SIMT_KERNEL_PROTOTYPE_(SIMT_FIRST_(__VA_ARGS__), __VA_ARGS__)

/* SIMT_LAUNCH(kernel, (grid, block[, shared_bytes[, stream]]), arguments...)
 *
 * Queues what this loop would do, were its iterations free to run in any order and at once:
 *
 *     for (each blockIdx in grid)
 *         for (each threadIdx in block)
 *             kernel(arguments...);
 *
 * `grid` and `block` are integers or simt_dims. `shared_bytes` sizes SHARED_DYNAMIC and defaults to
 * 0; `stream` defaults to NULL, the default stream. The arguments are copied before it returns, and
 * one of the wrong type is a compile error. Any host thread may launch.
 *
 * Returns a simt_status. After a refusal nothing runs, and later launches are unaffected. */
#define SIMT_LAUNCH(kernel, config, ...)                                              \
    simt_launched(__extension__({                                                     \
        SIMT_PASTE_(simt_signature_of_, kernel, ) *simt_launcher =                    \
            (__typeof__(simt_launcher))SIMT_KERNEL_HANDLE(kernel)->launch;            \
        SIMT_STRICT_CALL_BEGIN_                                                       \
        simt_status simt_outcome = simt_launcher(SIMT_CONFIG_ config, ##__VA_ARGS__); \
        SIMT_STRICT_CALL_END_                                                         \
        simt_outcome;                                                                 \
    }))

/* The simt_kernel * of a kernel, for the functions that ask about one or configure it. */
#define SIMT_KERNEL_HANDLE(kernel) (SIMT_PASTE_(simt_kernel_of_, kernel, )())

/* The rest of this file is not for use by programs. */

/* Lets a program ignore the status, as it may a function's, with no warning of an unused value. */
static inline simt_status simt_launched(simt_status status)
{
    return status;
}

static inline simt_dim simt_make_dim(long long x, long long y, long long z)
{
    simt_dim dim = {x, y, z};
    return dim;
}

static inline simt_dim simt_dim_of_count(long long count)
{
    return simt_make_dim(count, 1, 1);
}

static inline simt_dim simt_dim_of_dim(simt_dim dim)
{
    return dim;
}

static inline simt_launch_config simt_make_config(simt_dim grid, simt_dim block,
                                                  size_t shared_bytes, simt_stream *stream)
{
    simt_launch_config config = {grid, block, shared_bytes, stream};
    return config;
}

#ifdef __cplusplus
static inline simt_dim simt_dim_of_dim(long long count)
{
    return simt_dim_of_count(count);
}
#define SIMT_AS_DIM_(extent) simt_dim_of_dim(extent)
#define SIMT_EXTERN_ extern "C"
#define SIMT_STRICT_CALL_BEGIN_
#define SIMT_STRICT_CALL_END_
#else
#define SIMT_AS_DIM_(extent) \
    _Generic((extent), simt_dim : simt_dim_of_dim, default : simt_dim_of_count)(extent)
#define SIMT_EXTERN_ extern
/* C only warns of these. Clang counts a dropped const among the incompatible pointers. */
#ifdef __clang__
#define SIMT_KEEP_QUALIFIERS_
#else
#define SIMT_KEEP_QUALIFIERS_ _Pragma("GCC diagnostic error \"-Wdiscarded-qualifiers\"")
#endif
/* clang-format off */
#define SIMT_STRICT_CALL_BEGIN_                                      \
    _Pragma("GCC diagnostic push")                                   \
    _Pragma("GCC diagnostic error \"-Wincompatible-pointer-types\"") \
    _Pragma("GCC diagnostic error \"-Wint-conversion\"")             \
    _Pragma("GCC diagnostic error \"-Wpointer-sign\"")               \
    SIMT_KEEP_QUALIFIERS_
/* clang-format on */
#define SIMT_STRICT_CALL_END_ _Pragma("GCC diagnostic pop")
#endif

#define SIMT_DIM_(x, y, z, ...) simt_make_dim((long long)(x), (long long)(y), (long long)(z))

#define SIMT_CONFIG_(...) SIMT_PASTE_(SIMT_CONFIG_, SIMT_COUNT_REST_(__VA_ARGS__), _)(__VA_ARGS__)
#define SIMT_CONFIG_1_(grid, block) SIMT_CONFIG_3_(grid, block, 0, NULL)
#define SIMT_CONFIG_2_(grid, block, shared_bytes) SIMT_CONFIG_3_(grid, block, shared_bytes, NULL)
#define SIMT_CONFIG_3_(grid, block, shared_bytes, stream) \
    simt_make_config(SIMT_AS_DIM_(grid), SIMT_AS_DIM_(block), shared_bytes, stream)

#define SIMT_PARAMETER_(pair) SIMT_PARAMETER_OF_ pair
#define SIMT_PARAMETER_OF_(type, name) , __typeof__(type) name

/* The function comes first so that a `static` before SIMT_KERNEL applies to it. */
#define SIMT_KERNEL_PROTOTYPE_(name, ...)                        \
    simt_kernel *SIMT_PASTE_(simt_kernel_of_, name, )(void);     \
    typedef simt_status SIMT_PASTE_(simt_signature_of_, name, )( \
        simt_launch_config SIMT_EACH_REST_(SIMT_PARAMETER_, __VA_ARGS__))

#endif
