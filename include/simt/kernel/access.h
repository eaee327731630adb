/* Where the lanes of a load, store or atomic go, and the patterns that make it cheap.
 * Not for use by programs. */
#ifndef SIMT_KERNEL_ACCESS_H
#define SIMT_KERNEL_ACCESS_H

#include <simt/kernel/convert.h>
#include <simt/kernel/trace.h>

/* Patterns are judged per row of 16 lanes. That covers a contiguous or uniform warp, and equally
 * the two rows of a block that is 16 threads wide. */
enum { SIMT_ROW_LANES = 16, SIMT_ROW_REGS = SIMT_ROW_LANES / SIMT_REG_LANES };

/* Lane l means element number origin + offset[l]. Every kind of index reduces to this, except
 * 64-bit ones that lie 2^30 or more apart. */
typedef struct simt_index {
    int64_t origin;
    vint offset;
    bool may_wrap; /* Offsets may run on from INT32_MAX to INT32_MIN in a correct kernel. */
    bool is_far;   /* Only `far` holds. */
    vlong far;
} simt_index;

typedef struct simt_access {
    const simt_warp *warp;
    const simt_mask *active;
    const simt_site *site;
    char *base;
    size_t stride;
    bool is_volatile;
    const simt_index *index;
    simt_mask *allowed; /* Room for the mask as the readers of events leave it. */
} simt_access;

#define SIMT_ROW_OF_(lane) \
    lane, lane, lane, lane, lane, lane, lane, lane, lane, lane, lane, lane, lane, lane, lane, lane

/* Lanes that hold one value in the first row and another in the second. */
SIMT_INLINE_ vint simt_fill_rows(int first, int second)
{
#ifdef __clang__
    int __attribute__((vector_size(2 * sizeof(int)))) pair = {first, second};
    return __builtin_shufflevector(pair, pair, SIMT_ROW_OF_(0), SIMT_ROW_OF_(1));
#else /* GCC shuffles vectors wider than a register lane by lane. */
    simt_regs regs;
    SIMT_FOR_REGS_(k, regs.reg[k] = (simt_ireg){0} + (k / SIMT_ROW_REGS == 0 ? first : second));
    return regs.lanes;
#endif
}

/* How far each lane is from the first of its row. The optimizer plugin looks for this shuffle. */
#define SIMT_ROW_STEPS_(name) \
    (name - __builtin_shufflevector(name, name, SIMT_ROW_OF_(0), SIMT_ROW_OF_(16)))

SIMT_INLINE_ vint simt_row_steps(vint offset)
{
    vuint lanes = (vuint)offset;
#ifdef __clang__
    return (vint)SIMT_ROW_STEPS_(lanes);
#else
    return (vint)(lanes - (vuint)simt_fill_rows(offset[0], offset[SIMT_ROW_LANES]));
#endif
}

SIMT_INLINE_ bool simt_has_steps(const simt_access *access, vint expected)
{
    /* What the plugin leaves to run time is mostly true gathers. One lane is enough to tell those,
     * and the last is the most predictable. */
    enum { last = SIMT_ROW_LANES - 1 };
    vint steps = simt_row_steps(access->index->offset);
    bool holds =
        (!simt_has_optimizer() || steps[last] == expected[last]) && simt_all_zero(steps ^ expected);
    /* In rows of 8 it is not worth asking at run time. The plugin will spell the access out. */
    bool has_short_rows = access->warp->has_short_rows;
    if (__builtin_constant_p(has_short_rows) && has_short_rows)
        return __builtin_constant_p(holds) && holds;
    return holds;
}

SIMT_INLINE_ void simt_index_scalar(simt_index *index, int64_t value)
{
    index->origin = value;
    index->offset = simt_splat_int(0);
    index->may_wrap = index->is_far = false;
}

SIMT_INLINE_ void simt_index_int(simt_index *index, vint value)
{
    simt_index_scalar(index, 0);
    index->offset = value;
}

SIMT_INLINE_ void simt_index_uint(simt_index *index, vuint value)
{
    simt_index_scalar(index, INT64_C(1) << 31);
    index->offset = (vint)(value + (1U << 31));
    index->may_wrap = true;
}

SIMT_INLINE_ void simt_index_ulong(simt_index *index, vulong value)
{
    const simt_ulong reach = 1U << 30;
    simt_ulong second_row = value[SIMT_ROW_LANES] - value[0];
    vulong steps = SIMT_ROW_STEPS_(value);
    simt_index_scalar(index, (int64_t)value[0]);
    index->offset = (vint)(simt_uint_from_ulong(steps) + (vuint)simt_fill_rows(0, (int)second_row));
    vulong excess = (steps + reach) / (2 * reach);
    index->is_far = second_row + reach >= 2 * reach || !simt_all_zero(simt_truth_ulong(excess));
    index->far = (vlong)value;
}

SIMT_INLINE_ void simt_index_long(simt_index *index, vlong value)
{
    simt_index_ulong(index, (vulong)value);
}

SIMT_INLINE_ vlong simt_index_lanes(const simt_index *index)
{
    if (index->is_far)
        return index->far;
    return (vlong)((vulong)simt_long_from_int(index->offset) + (simt_ulong)index->origin);
}

/* The address for an offset. Lanes that are off hold any index, so the arithmetic may wrap. */
SIMT_INLINE_ char *simt_address(const simt_access *access, int64_t offset)
{
    return access->base +
           (ptrdiff_t)(((uint64_t)access->index->origin + (uint64_t)offset) * access->stride);
}

/* Whether the second row is known to start where the first ends. The optimizer plugin redefines
 * this, and knows it more often. */
SIMT_INLINE_ bool simt_rows_adjoin(const vint *offset)
{
    unsigned gap = (unsigned)(*offset)[SIMT_ROW_LANES] - (unsigned)(*offset)[0];
    return __builtin_constant_p(gap) && gap == SIMT_ROW_LANES;
}

SIMT_INLINE_ char *simt_row_address(const simt_access *access, int row)
{
    const simt_index *index = access->index;
    /* A known distance becomes a displacement in the instruction, and spares a register. */
    if (row == 1 && !index->may_wrap && simt_rows_adjoin(&index->offset))
        return simt_address(access, index->offset[0]) + SIMT_ROW_LANES * access->stride;
    return simt_address(access, index->offset[row * SIMT_ROW_LANES]);
}

SIMT_INLINE_ bool simt_rows_uniform(const simt_access *access)
{
    return !access->index->is_far && simt_has_steps(access, simt_splat_int(0));
}

SIMT_INLINE_ bool simt_rows_coincide(const simt_access *access)
{
    return access->index->offset[0] == access->index->offset[SIMT_ROW_LANES];
}

SIMT_INLINE_ bool simt_rows_contiguous(const simt_access *access, size_t bytes)
{
    const simt_index *index = access->index;
    const int last_start = INT32_MAX - (SIMT_ROW_LANES - 1);
    if (access->stride != bytes || index->is_far)
        return false;
    if (index->may_wrap &&
        (index->offset[0] > last_start || index->offset[SIMT_ROW_LANES] > last_start))
        return false;
    return simt_has_steps(access, SIMT_LANE_NUMBERS_ & (SIMT_ROW_LANES - 1));
}

/* Whether lane l means element `first ^ l`, as with `i ^ distance` in a sorting network, an FFT or
 * a swizzled tile. The warp then covers 32 elements in a row, and each register a part of them. */
SIMT_INLINE_ bool simt_is_butterfly(const simt_access *access)
{
    vint offset = access->index->offset;
    return access->stride == 4 && !access->index->is_far &&
           access->active->bits == SIMT_ALL_LANES_ &&
           (offset[0] ^ offset[SIMT_WARP_SIZE - 1]) == SIMT_WARP_SIZE - 1 &&
           simt_all_zero(offset ^ SIMT_LANE_NUMBERS_ ^ offset[0]);
}

SIMT_INLINE_ char *simt_butterfly_address(const simt_access *access, int k)
{
    return simt_address(access, (access->index->offset[0] ^ k * SIMT_REG_LANES) & -SIMT_REG_LANES);
}

/* Turns a register's lanes into their order in memory, or back. */
SIMT_INLINE_ simt_ireg simt_butterfly_flip(const simt_access *access, simt_ireg value)
{
    simt_regs offset = {access->index->offset};
    return simt_reg_permute_within(value, offset.reg[0] & (SIMT_REG_LANES - 1));
}

/* Shared memory is the only memory that the optimiser knows to be so aligned. */
#define SIMT_SHARED_ALIGNMENT_ 128

/* The optimizer plugin redefines this, and aims better where it sees how `row` follows `block`. */
SIMT_INLINE_ void simt_prefetch(const char *row, size_t ahead, int block)
{
    (void)block;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds" /* A prefetch never faults. */
    __builtin_prefetch(row + ahead);
#pragma GCC diagnostic pop
}

/* Warps take turns, so the addresses of a block come in an order that defeats the CPU's own
 * prefetcher. Each fetches what the same warp of a block soon to come will want. */
SIMT_INLINE_ void simt_prefetch_rows(const simt_access *access)
{
    enum { blocks_ahead = 2 };
    if (__builtin_constant_p((uintptr_t)access->base % SIMT_SHARED_ALIGNMENT_))
        return;
    size_t ahead = (size_t)access->warp->block_dim.x * blocks_ahead * access->stride;
    SIMT_TWICE_(row, 0,
                simt_prefetch(simt_row_address(access, row), ahead, access->warp->block_index.x))
}

/* Reports an access. The readers may turn lanes off. */
SIMT_INLINE_ void simt_trace_access(simt_access *access, simt_trace_kind kind,
                                    simt_trace_memory memory)
{
    vlong lanes = simt_index_lanes(access->index);
    int64_t index[SIMT_WARP_SIZE];
    __builtin_memcpy(index, &lanes, sizeof index);
    memory.base = access->base;
    memory.index = index;
    memory.stride = access->stride;
    memory.is_volatile = access->is_volatile;
    memory.is_gather =
        !simt_rows_contiguous(access, (size_t)memory.bytes) && !simt_rows_uniform(access);
    *access->allowed = simt_mask_of_bits(simt_emit(access->warp, access->active->bits, access->site,
                                                   &(simt_trace_event){kind, .memory = memory}));
    access->active = access->allowed;
}

/* Keeps the compiler from moving, merging or dropping a volatile access. */
SIMT_INLINE_ void simt_pin_if_volatile(const simt_access *access)
{
    if (access->is_volatile)
        __asm__ volatile("" ::: "memory");
}

/* Declares simt_pointer as `pointer`, and simt_where as its element `i`. */
#define SIMT_LET_ACCESS_(pointer, i, text)                                           \
    SIMT_LET_(simt_pointer, pointer);                                                \
    SIMT_LET_(simt_subscript, i);                                                    \
    simt_index simt_which;                                                           \
    simt_mask simt_allowed;                                                          \
    _Generic(simt_subscript, SIMT_BY_INTEGER_LANES_(simt_index), default             \
             : simt_index_scalar)(&simt_which, simt_subscript | 0);                  \
    simt_access simt_where = {SIMT_HERE_(text),     (char *)simt_pointer,            \
                              sizeof *simt_pointer, SIMT_IS_VOLATILE_(simt_pointer), \
                              &simt_which,          &simt_allowed}

#define SIMT_IS_VOLATILE_(name) \
    __builtin_types_compatible_p(__typeof__(name), volatile __typeof__(*name) *)

#define SIMT_REQUIRE_WRITABLE_(element)                                                     \
    _Static_assert(                                                                         \
        !__builtin_types_compatible_p(__typeof__(&(element)), const __typeof__(element) *), \
        "cannot write through a pointer to const")

#endif
