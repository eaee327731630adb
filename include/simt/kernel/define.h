/* Defining a kernel. */
#ifndef SIMT_KERNEL_DEFINE_H
#define SIMT_KERNEL_DEFINE_H

#include <simt/kernel/shared.h>
#include <simt/kernel/sweep.h>
#include <simt/launch.h>

/* SIMT_KERNEL(name, (type, parameter)...) { body }
 *
 * The body runs once for each warp. Its parameters, up to 32, are uniform, and each warp has its
 * own copy of them. With `static` before it, the kernel is private to its file. */
#define SIMT_KERNEL(...) SIMT_NAMED_KERNEL_(SIMT_FIRST_(__VA_ARGS__), __VA_ARGS__)

/* The rest of this file is not for use by programs. */

SIMT_INLINE_ void simt_trace_warp(const simt_warp *warp, uint32_t lanes, const simt_site *site,
                                  simt_trace_kind kind)
{
    if (SIMT_TRACED_)
        simt_emit(warp, lanes, site,
                  &(simt_trace_event){kind, .stack_top = __builtin_frame_address(0)});
}

#define SIMT_DEFINE_SHAPE_(name, shape)                                                  \
    static __attribute__((noinline)) void simt_warps_##shape##_##name(simt_block *block) \
    {                                                                                    \
        simt_loop_of_##name(block, SIMT_SHAPE_##shape);                                  \
    }

/* The copies would only slow the build where nothing exploits them, or where events dominate. */
#if defined(__clang__) && defined(__OPTIMIZE__) && !SIMT_TRACED_
#define SIMT_DEFINE_ENTRY_(name)                                        \
    SIMT_DEFINE_SHAPE_(name, ONE_ROW)                                   \
    SIMT_DEFINE_SHAPE_(name, TWO_ROWS)                                  \
    SIMT_DEFINE_SHAPE_(name, FOUR_ROWS)                                 \
    SIMT_DEFINE_SHAPE_(name, ANY)                                       \
    static void simt_entry_of_##name(simt_block *block)                 \
    {                                                                   \
        simt_shape shape = simt_shape_of(block);                        \
        if (shape == SIMT_SHAPE_ONE_ROW)                                \
            simt_warps_ONE_ROW_##name(block);                           \
        else if (shape == SIMT_SHAPE_TWO_ROWS)                          \
            simt_warps_TWO_ROWS_##name(block);                          \
        else if (shape == SIMT_SHAPE_FOUR_ROWS && simt_has_optimizer()) \
            simt_warps_FOUR_ROWS_##name(block);                         \
        else                                                            \
            simt_warps_ANY_##name(block);                               \
    }
#else
#define SIMT_DEFINE_ENTRY_(name)                        \
    static void simt_entry_of_##name(simt_block *block) \
    {                                                   \
        simt_loop_of_##name(block, SIMT_SHAPE_ANY);     \
    }
#endif

#define SIMT_MEMBER_(pair) SIMT_MEMBER_OF_ pair
#define SIMT_MEMBER_OF_(type, name) __typeof__(type) name;
#define SIMT_PACKED_(pair) SIMT_PACKED_OF_ pair
#define SIMT_PACKED_OF_(type, name) name,
#define SIMT_UNPACKED_(pair) SIMT_UNPACKED_OF_ pair
#define SIMT_UNPACKED_OF_(type, name) , simt_arguments.name

#define SIMT_NAMED_KERNEL_(name, ...) SIMT_DEFINE_KERNEL_(name, __VA_ARGS__)
#define SIMT_DEFINE_KERNEL_(name, ...)                                                        \
    SIMT_KERNEL_PROTOTYPE_(name, __VA_ARGS__);                                                \
    struct simt_arguments_of_##name {                                                         \
        SIMT_EACH_REST_(SIMT_MEMBER_, __VA_ARGS__) char simt_end;                             \
    };                                                                                        \
    SIMT_INLINE_ void simt_body_of_##name(                                                    \
        SIMT_WARP SIMT_EACH_REST_(SIMT_PARAMETER_, __VA_ARGS__));                             \
    SIMT_INLINE_ void simt_loop_of_##name(simt_block *block, simt_shape shape)                \
    {                                                                                         \
        struct simt_arguments_of_##name simt_arguments;                                       \
        __builtin_memcpy(&simt_arguments, block->arguments,                                   \
                         offsetof(struct simt_arguments_of_##name, simt_end));                \
        const simt_site *site = SIMT_SITE_(#name);                                            \
        simt_warp warp;                                                                       \
        simt_enter_block(&warp, block, shape);                                                \
        simt_sweep sweep = {block->index.x, block->index.x + block->sweep_length, 0, 0};      \
        for (int count = block->warp_count; (warp.index = simt_claim_warp(block)) < count;) { \
            simt_mask lanes = simt_mask_of_bits(simt_enter_warp(&warp, shape));               \
            warp.block_index.x = sweep.first_block;                                           \
            sweep.thread_x = 0;                                                               \
            sweep.first_warp = warp.index;                                                    \
            do {                                                                              \
                struct simt_frame frame;                                                      \
                frame.warp = &warp;                                                           \
                frame.is_kernel = true;                                                       \
                simt_trace_warp(&warp, lanes.bits, site, SIMT_TRACE_WARP_BEGIN);              \
                simt_body_of_##name(simt_call(&frame, &lanes)                                 \
                                        SIMT_EACH_REST_(SIMT_UNPACKED_, __VA_ARGS__));        \
                simt_trace_warp(&warp, lanes.bits, site, SIMT_TRACE_WARP_END);                \
            } while (simt_sweep_on(&warp, &sweep, shape));                                    \
        }                                                                                     \
    }                                                                                         \
    SIMT_DEFINE_ENTRY_(name)                                                                  \
    static simt_status simt_launch_of_##name(                                                 \
        simt_launch_config simt_config SIMT_EACH_REST_(SIMT_PARAMETER_, __VA_ARGS__))         \
    {                                                                                         \
        struct simt_arguments_of_##name simt_arguments = {                                    \
            SIMT_EACH_REST_(SIMT_PACKED_, __VA_ARGS__) 0};                                    \
        return simt_abi_launch(simt_kernel_of_##name(), &simt_config, &simt_arguments);       \
    }                                                                                         \
    simt_kernel *simt_kernel_of_##name(void)                                                  \
    {                                                                                         \
        static simt_kernel kernel = {                                                         \
            .site = {__FILE__, __LINE__, #name},                                              \
            .run_warps = simt_entry_of_##name,                                                \
            .launch = (void (*)(void))simt_launch_of_##name,                                  \
            .argument_bytes = offsetof(struct simt_arguments_of_##name, simt_end),            \
            .traced = SIMT_TRACED_,                                                           \
            .arrays_begin = simt_arrays_begin,                                                \
            .arrays_end = simt_arrays_end,                                                    \
            .function = "simt_body_of_" #name,                                                \
            .unit = &simt_unit,                                                               \
        };                                                                                    \
        return &kernel;                                                                       \
    }                                                                                         \
    SIMT_INLINE_ void simt_body_of_##name(SIMT_WARP SIMT_EACH_REST_(SIMT_PARAMETER_, __VA_ARGS__))

#endif
