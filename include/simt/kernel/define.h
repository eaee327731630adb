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

/* The body is compiled once for each of these. In the regular ones, the optimiser sees that all
 * lanes start on and how threadIdx varies along them, and so knows most index patterns. */
typedef enum simt_shape {
    SIMT_SHAPE_ONE_ROW,   /* blockDim.x is a multiple of 32. */
    SIMT_SHAPE_TWO_ROWS,  /* blockDim.x is 16 and blockDim.y is even. */
    SIMT_SHAPE_FOUR_ROWS, /* blockDim.x is 8 and blockDim.y is a multiple of 4. */
    SIMT_SHAPE_ANY,
} simt_shape;

/* The optimizer plugin redefines this, since only it can make use of rows of 8. */
SIMT_INLINE_ bool simt_knows_short_rows(void)
{
    return false;
}

SIMT_INLINE_ simt_shape simt_shape_of(const simt_block *block)
{
    if (block->dim.x % SIMT_WARP_SIZE == 0)
        return SIMT_SHAPE_ONE_ROW;
    if (block->dim.x == 8 && block->dim.y % 4 == 0)
        return SIMT_SHAPE_FOUR_ROWS;
    return block->dim.x == 16 && block->dim.y % 2 == 0 ? SIMT_SHAPE_TWO_ROWS : SIMT_SHAPE_ANY;
}

/* The number of the next warp to start, which is past the last if there is none. */
SIMT_INLINE_ int simt_claim_warp(simt_block *block)
{
    return block->next_warp++;
}

/* What all warps of a block have in common. */
SIMT_INLINE_ void simt_enter_block(simt_warp *warp, simt_block *block, simt_shape shape)
{
    warp->block = block;
    warp->arena = block->arena;
    warp->dynamic_shared = block->dynamic_shared;
    warp->block_index = block->index;
    warp->block_dim = block->dim;
    warp->grid_dim = block->grid;
    /* Here and below, masks that change nothing tell the optimiser a range or an alignment. */
    if (shape == SIMT_SHAPE_ONE_ROW)
        warp->block_dim.x &= -SIMT_WARP_SIZE;
    if (shape == SIMT_SHAPE_TWO_ROWS)
        warp->block_dim.x = 16;
    if (shape == SIMT_SHAPE_FOUR_ROWS)
        warp->block_dim.x = 8;
    warp->has_short_rows = shape == SIMT_SHAPE_FOUR_ROWS;
}

enum { SIMT_THREAD_RANGE_ = SIMT_MAX_BLOCK_THREADS - 1 };

SIMT_INLINE_ vint simt_row_from(int first)
{
    return (first & SIMT_THREAD_RANGE_ & -SIMT_WARP_SIZE) + SIMT_LANE_NUMBERS_;
}

/* Sets threadIdx, and returns the lanes that are threads. */
SIMT_INLINE_ uint32_t simt_enter_warp(simt_warp *warp, simt_shape shape)
{
    const simt_thread_table *threads = warp->block->threads;
    size_t first = (size_t)(unsigned)warp->index * SIMT_WARP_SIZE;
    if (shape == SIMT_SHAPE_ANY) {
        __builtin_memcpy(&warp->thread.x, &threads->x[first], sizeof(vint));
        __builtin_memcpy(&warp->thread.y, &threads->y[first], sizeof(vint));
        __builtin_memcpy(&warp->thread.z, &threads->z[first], sizeof(vint));
        int spare = (int)first + SIMT_WARP_SIZE - warp->block->thread_count;
        return SIMT_ALL_LANES_ >> (spare > 0 ? spare : 0);
    }
    if (shape == SIMT_SHAPE_ONE_ROW) {
        warp->thread.x = simt_row_from(threads->x[first]);
        warp->thread.y = simt_splat_int(threads->y[first] & SIMT_THREAD_RANGE_);
    } else {
        int row_bits = shape == SIMT_SHAPE_TWO_ROWS ? 4 : 3;
        warp->thread.x = SIMT_LANE_NUMBERS_ & ((1 << row_bits) - 1);
        warp->thread.y = (threads->y[first] & SIMT_THREAD_RANGE_ & -(SIMT_WARP_SIZE >> row_bits)) +
                         (SIMT_LANE_NUMBERS_ >> row_bits);
    }
    warp->thread.z = simt_splat_int(threads->z[first] & SIMT_THREAD_RANGE_);
    return SIMT_ALL_LANES_;
}

/* The optimizer plugin redefines this, to say whether a kernel's warps are independent. */
SIMT_INLINE_ bool simt_may_sweep(void)
{
    return false;
}

/* A row of warps across the blocks that the runtime has offered. */
typedef struct simt_sweep {
    int first_block, end_block;
    int first_warp;
    int thread_x; /* Of the current warp's first lane. */
} simt_sweep;

/* Turns a warp that has ended into the next along x, if the sweep has one. */
SIMT_INLINE_ bool simt_sweep_on(simt_warp *warp, simt_sweep *sweep, simt_shape shape)
{
    if (shape == SIMT_SHAPE_ANY || !simt_may_sweep())
        return false;
    bool ends_block = true;
    if (shape == SIMT_SHAPE_ONE_ROW) {
        sweep->thread_x += SIMT_WARP_SIZE;
        ends_block = sweep->thread_x == warp->block_dim.x;
        sweep->thread_x &= ends_block - 1;
        warp->index = sweep->first_warp + (unsigned)sweep->thread_x / SIMT_WARP_SIZE;
        warp->thread.x = simt_row_from(sweep->thread_x);
    }
    warp->block_index.x += ends_block;
    bool goes_on = warp->block_index.x < sweep->end_block;
    *(volatile int *)&warp->block->index.x = warp->block_index.x;
    /* A fault takes the block's index from here. */
    if (SIMT_LIKELY_(goes_on))
        return true;
    *(volatile int *)&warp->block->index.x = sweep->first_block;
    warp->block->next_warp =
        warp->index + (warp->block_dim.x + SIMT_WARP_SIZE - 1) / SIMT_WARP_SIZE;
    warp->block->has_swept = true;
    return false;
}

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
#define SIMT_DEFINE_ENTRY_(name)                                           \
    SIMT_DEFINE_SHAPE_(name, ONE_ROW)                                      \
    SIMT_DEFINE_SHAPE_(name, TWO_ROWS)                                     \
    SIMT_DEFINE_SHAPE_(name, FOUR_ROWS)                                    \
    SIMT_DEFINE_SHAPE_(name, ANY)                                          \
    static void simt_entry_of_##name(simt_block *block)                    \
    {                                                                      \
        simt_shape shape = simt_shape_of(block);                           \
        if (shape == SIMT_SHAPE_ONE_ROW)                                   \
            simt_warps_ONE_ROW_##name(block);                              \
        else if (shape == SIMT_SHAPE_TWO_ROWS)                             \
            simt_warps_TWO_ROWS_##name(block);                             \
        else if (shape == SIMT_SHAPE_FOUR_ROWS && simt_knows_short_rows()) \
            simt_warps_FOUR_ROWS_##name(block);                            \
        else                                                               \
            simt_warps_ANY_##name(block);                                  \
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
