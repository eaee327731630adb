/* Defining a kernel. */
#ifndef SIMT_KERNEL_DEFINE_H
#define SIMT_KERNEL_DEFINE_H

#include <simt/kernel/shared.h>
#include <simt/launch.h>

/* SIMT_KERNEL(name, (type, parameter)...) { body }
 *
 * The body runs once for each warp. Its parameters, up to 32, are uniform, and each warp has its
 * own copy of them. With `static` before it, the kernel is private to its file. */
#define SIMT_KERNEL(...) SIMT_NAMED_KERNEL_(SIMT_FIRST_(__VA_ARGS__), __VA_ARGS__)

/* The rest of this file is not for use by programs. */

/* The body is compiled once for each of these. In the regular two, the optimiser sees that all
 * lanes start on and how threadIdx varies along them, and so knows most index patterns. */
typedef enum simt_shape {
    SIMT_SHAPE_ONE_ROW,  /* blockDim.x is a multiple of 32. */
    SIMT_SHAPE_TWO_ROWS, /* blockDim.x is 16 and blockDim.y is even. */
    SIMT_SHAPE_ANY,
} simt_shape;

SIMT_INLINE_ simt_shape simt_shape_of(const simt_block *block)
{
    if (block->dim.x % SIMT_WARP_SIZE == 0)
        return SIMT_SHAPE_ONE_ROW;
    return block->dim.x == 16 && block->dim.y % 2 == 0 ? SIMT_SHAPE_TWO_ROWS : SIMT_SHAPE_ANY;
}

/* Claims the block's next warp, and returns its lanes that are threads. */
SIMT_INLINE_ uint32_t simt_start_warp(simt_warp *warp, simt_block *block, simt_shape shape)
{
    warp->block = block;
    warp->index = block->next_warp++;
    warp->block_index = block->index;
    warp->block_dim = block->dim;
    warp->grid_dim = block->grid;

    const simt_thread_table *threads = block->threads;
    int first = warp->index * SIMT_WARP_SIZE;
    if (shape == SIMT_SHAPE_ANY) {
        __builtin_memcpy(&warp->thread.x, &threads->x[first], sizeof(vint));
        __builtin_memcpy(&warp->thread.y, &threads->y[first], sizeof(vint));
        __builtin_memcpy(&warp->thread.z, &threads->z[first], sizeof(vint));
        int spare = first + SIMT_WARP_SIZE - block->thread_count;
        return SIMT_ALL_LANES_ >> (spare > 0 ? spare : 0);
    }
    /* The masks change nothing, but tell the optimiser the range and the alignment. */
    enum { in_range = SIMT_MAX_BLOCK_THREADS - 1 };
    if (shape == SIMT_SHAPE_ONE_ROW) {
        warp->block_dim.x &= -SIMT_WARP_SIZE;
        warp->thread.x = (threads->x[first] & in_range & -SIMT_WARP_SIZE) + SIMT_LANE_NUMBERS_;
        warp->thread.y = simt_splat_int(threads->y[first] & in_range);
    } else {
        warp->block_dim.x = 16;
        warp->thread.x = SIMT_LANE_NUMBERS_ & 15;
        warp->thread.y = (threads->y[first] & in_range & -2) + (SIMT_LANE_NUMBERS_ >> 4);
    }
    warp->thread.z = simt_splat_int(threads->z[first] & in_range);
    return SIMT_ALL_LANES_;
}

SIMT_INLINE_ void simt_trace_warp(const simt_warp *warp, uint32_t lanes, const simt_site *site,
                                  simt_trace_kind kind)
{
    if (SIMT_TRACED_)
        simt_emit(warp, lanes, site,
                  &(simt_trace_event){kind, .stack_top = __builtin_frame_address(0)});
}

/* Copies of the body would only slow the build where nothing optimises them, or events dominate. */
#if defined(__OPTIMIZE__) && !SIMT_TRACED_
#define SIMT_DISPATCH_(name, block)                       \
    switch (simt_shape_of(block)) {                       \
    case SIMT_SHAPE_ONE_ROW:                              \
        simt_warps_of_##name(block, SIMT_SHAPE_ONE_ROW);  \
        break;                                            \
    case SIMT_SHAPE_TWO_ROWS:                             \
        simt_warps_of_##name(block, SIMT_SHAPE_TWO_ROWS); \
        break;                                            \
    default:                                              \
        simt_warps_of_##name(block, SIMT_SHAPE_ANY);      \
    }
#else
#define SIMT_DISPATCH_(name, block) simt_warps_of_##name(block, SIMT_SHAPE_ANY)
#endif

#define SIMT_MEMBER_(pair) SIMT_MEMBER_OF_ pair
#define SIMT_MEMBER_OF_(type, name) __typeof__(type) name;
#define SIMT_PACKED_(pair) SIMT_PACKED_OF_ pair
#define SIMT_PACKED_OF_(type, name) name,
#define SIMT_UNPACKED_(pair) SIMT_UNPACKED_OF_ pair
#define SIMT_UNPACKED_OF_(type, name) , simt_arguments->name

#define SIMT_NAMED_KERNEL_(name, ...) SIMT_DEFINE_KERNEL_(name, __VA_ARGS__)
#define SIMT_DEFINE_KERNEL_(name, ...)                                                  \
    SIMT_KERNEL_PROTOTYPE_(name, __VA_ARGS__);                                          \
    struct simt_arguments_of_##name {                                                   \
        SIMT_EACH_REST_(SIMT_MEMBER_, __VA_ARGS__) char simt_end;                       \
    };                                                                                  \
    SIMT_INLINE_ void simt_body_of_##name(                                              \
        SIMT_WARP SIMT_EACH_REST_(SIMT_PARAMETER_, __VA_ARGS__));                       \
    SIMT_INLINE_ void simt_warps_of_##name(simt_block *block, simt_shape shape)         \
    {                                                                                   \
        const struct simt_arguments_of_##name *simt_arguments __attribute__((unused)) = \
            block->arguments;                                                           \
        const simt_site *site = SIMT_SITE_(#name);                                      \
        while (block->next_warp < block->warp_count) {                                  \
            simt_warp warp;                                                             \
            simt_mask lanes = simt_mask_of_bits(simt_start_warp(&warp, block, shape));  \
            struct simt_frame frame;                                                    \
            frame.warp = &warp;                                                         \
            frame.is_kernel = true;                                                     \
            simt_trace_warp(&warp, lanes.bits, site, SIMT_TRACE_WARP_BEGIN);            \
            simt_body_of_##name(simt_call(&frame, &lanes)                               \
                                    SIMT_EACH_REST_(SIMT_UNPACKED_, __VA_ARGS__));      \
            simt_trace_warp(&warp, lanes.bits, site, SIMT_TRACE_WARP_END);              \
        }                                                                               \
    }                                                                                   \
    static void simt_entry_of_##name(simt_block *block)                                 \
    {                                                                                   \
        SIMT_DISPATCH_(name, block);                                                    \
    }                                                                                   \
    static simt_status simt_launch_of_##name(                                           \
        simt_launch_config simt_config SIMT_EACH_REST_(SIMT_PARAMETER_, __VA_ARGS__))   \
    {                                                                                   \
        struct simt_arguments_of_##name simt_arguments = {                              \
            SIMT_EACH_REST_(SIMT_PACKED_, __VA_ARGS__) 0};                              \
        return simt_abi_launch(simt_kernel_of_##name(), &simt_config, &simt_arguments); \
    }                                                                                   \
    simt_kernel *simt_kernel_of_##name(void)                                            \
    {                                                                                   \
        static simt_kernel kernel = {                                                   \
            .site = {__FILE__, __LINE__, #name},                                        \
            .run_warps = simt_entry_of_##name,                                          \
            .launch = (void (*)(void))simt_launch_of_##name,                            \
            .argument_bytes = offsetof(struct simt_arguments_of_##name, simt_end),      \
            .traced = SIMT_TRACED_,                                                     \
            .arrays_begin = simt_arrays_begin,                                          \
            .arrays_end = simt_arrays_end,                                              \
            .function = "simt_body_of_" #name,                                          \
            .unit = &simt_unit,                                                         \
        };                                                                              \
        return &kernel;                                                                 \
    }                                                                                   \
    SIMT_INLINE_ void simt_body_of_##name(SIMT_WARP SIMT_EACH_REST_(SIMT_PARAMETER_, __VA_ARGS__))

#endif
