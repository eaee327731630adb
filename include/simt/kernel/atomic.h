/* Atomics on global and shared memory. Each updates pointer[i] for every active lane, lowest
 * first, and gives each lane the value that it found. They are relaxed: they order nothing else.
 * Elements are 32- or 64-bit integers; atomicAdd and atomicExch also take float and double. */
#ifndef SIMT_KERNEL_ATOMIC_H
#define SIMT_KERNEL_ATOMIC_H

#include <simt/kernel/lanewise.h>

#define atomicAdd(pointer, i, value) \
    SIMT_ATOMIC_(SIMT_BY_LANES_, SIMT_ATOMIC_ADD, pointer, i, 0, value)
#define atomicExch(pointer, i, value) \
    SIMT_ATOMIC_(SIMT_BY_LANES_, SIMT_ATOMIC_EXCH, pointer, i, 0, value)
#define atomicSub(pointer, i, value) SIMT_INTEGER_ATOMIC_(SIMT_ATOMIC_SUB, pointer, i, 0, value)
#define atomicMin(pointer, i, value) SIMT_INTEGER_ATOMIC_(SIMT_ATOMIC_MIN, pointer, i, 0, value)
#define atomicMax(pointer, i, value) SIMT_INTEGER_ATOMIC_(SIMT_ATOMIC_MAX, pointer, i, 0, value)
#define atomicAnd(pointer, i, value) SIMT_INTEGER_ATOMIC_(SIMT_ATOMIC_AND, pointer, i, 0, value)
#define atomicOr(pointer, i, value) SIMT_INTEGER_ATOMIC_(SIMT_ATOMIC_OR, pointer, i, 0, value)
#define atomicXor(pointer, i, value) SIMT_INTEGER_ATOMIC_(SIMT_ATOMIC_XOR, pointer, i, 0, value)
/* Count up or down through 0..limit, wrapping. They compare as unsigned. */
#define atomicInc(pointer, i, limit) SIMT_INTEGER_ATOMIC_(SIMT_ATOMIC_INC, pointer, i, 0, limit)
#define atomicDec(pointer, i, limit) SIMT_INTEGER_ATOMIC_(SIMT_ATOMIC_DEC, pointer, i, 0, limit)
/* Stores `value` if it finds `compare`. */
#define atomicCAS(pointer, i, compare, value) \
    SIMT_INTEGER_ATOMIC_(SIMT_ATOMIC_CAS, pointer, i, compare, value)

/* The rest of this file is not for use by programs. */

typedef enum simt_atomic_operation {
    SIMT_ATOMIC_ADD,
    SIMT_ATOMIC_SUB,
    SIMT_ATOMIC_EXCH,
    SIMT_ATOMIC_CAS,
    SIMT_ATOMIC_MIN,
    SIMT_ATOMIC_MAX,
    SIMT_ATOMIC_AND,
    SIMT_ATOMIC_OR,
    SIMT_ATOMIC_XOR,
    SIMT_ATOMIC_INC,
    SIMT_ATOMIC_DEC,
} simt_atomic_operation;

/* One call's constants. Values travel as int64_t, 32-bit ones with their sign extended, which
 * keeps both their signed and their unsigned order. */
typedef struct simt_atomic {
    simt_atomic_operation operation;
    int bytes;
    bool is_signed, is_real;
    bool is_one_value; /* The operand is a scalar, and so `first_value` serves all lanes. */
    int64_t first_value;
    const simt_values *compare, *value;
    simt_values *found;
} simt_atomic;

SIMT_INLINE_ int32_t simt_flush_subnormal(int32_t bits)
{
    return bits & 0x7f800000 ? bits : bits & INT32_MIN;
}

SIMT_INLINE_ int64_t simt_add_reals(int bytes, bool is_global, int64_t a, int64_t b)
{
    if (bytes == 8) {
        union {
            int64_t bits;
            double real;
        } x = {a}, y = {b};
        x.real += y.real;
        return x.bits;
    }
    union {
        int32_t bits;
        float real;
    } x = {(int32_t)a}, y = {(int32_t)b};
    if (is_global) {
        x.bits = simt_flush_subnormal(x.bits);
        y.bits = simt_flush_subnormal(y.bits);
    }
    x.real += y.real;
    return is_global ? simt_flush_subnormal(x.bits) : x.bits;
}

SIMT_INLINE_ int64_t simt_atomic_result(const simt_atomic *atomic, bool is_global, int64_t old,
                                        int64_t compare, int64_t value)
{
    uint64_t a = (uint64_t)old, b = (uint64_t)value;
    bool less = atomic->is_signed ? old < value : a < b;
    switch (atomic->operation) {
    case SIMT_ATOMIC_ADD:
        return atomic->is_real ? simt_add_reals(atomic->bytes, is_global, old, value)
                               : (int64_t)(a + b);
    case SIMT_ATOMIC_SUB:
        return (int64_t)(a - b);
    case SIMT_ATOMIC_CAS:
        return old == compare ? value : old;
    case SIMT_ATOMIC_MIN:
        return less ? old : value;
    case SIMT_ATOMIC_MAX:
        return less ? value : old;
    case SIMT_ATOMIC_AND:
        return old & value;
    case SIMT_ATOMIC_OR:
        return old | value;
    case SIMT_ATOMIC_XOR:
        return old ^ value;
    case SIMT_ATOMIC_INC:
        return a >= b ? 0 : (int64_t)(a + 1);
    case SIMT_ATOMIC_DEC:
        return a == 0 || a > b ? value : (int64_t)(a - 1);
    default:
        return value;
    }
}

/* Records that a lane found `old`, and returns what it leaves. */
SIMT_INLINE_ int64_t simt_atomic_step(const simt_atomic *atomic, bool is_global, uint32_t lane,
                                      int64_t old)
{
    bool is_wide = atomic->bytes == 8;
    simt_set_lane(atomic->found, is_wide, lane, old);
    int64_t result = simt_atomic_result(
        atomic, is_global, old, simt_get_lane(atomic->compare, is_wide, lane),
        atomic->is_one_value ? atomic->first_value : simt_get_lane(atomic->value, is_wide, lane));
    return is_wide ? result : (int32_t)result;
}

/* Only the block's own worker touches shared memory, so plain accesses do. */
SIMT_INLINE_ void simt_atomic_shared(const simt_atomic *atomic, const simt_addresses *list,
                                     uint32_t active)
{
    SIMT_SWEEP_LANES_(lane, active, {
        char *address = simt_lane_address(list, lane);
        simt_write(address, atomic->bytes,
                   simt_atomic_step(atomic, false, lane, simt_read(address, atomic->bytes)));
    });
}

SIMT_INLINE_ int64_t simt_load_atomically(void *address, int bytes)
{
    return bytes == 8 ? __atomic_load_n((simt_raw_i64 *)address, __ATOMIC_RELAXED)
                      : __atomic_load_n((simt_raw_i32 *)address, __ATOMIC_RELAXED);
}

SIMT_INLINE_ bool simt_replace_atomically(void *address, int bytes, int64_t old, int64_t value)
{
    int32_t narrow_old = (int32_t)old;
    if (bytes == 8)
        return __atomic_compare_exchange_n((simt_raw_i64 *)address, &old, value, true,
                                           __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return __atomic_compare_exchange_n((simt_raw_i32 *)address, &narrow_old, (int32_t)value, true,
                                       __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

SIMT_INLINE_ int64_t simt_add_atomically(void *address, int bytes, int64_t value)
{
    if (bytes == 8)
        return __atomic_fetch_add((simt_raw_i64 *)address, value, __ATOMIC_RELAXED);
    return __atomic_fetch_add((simt_raw_i32 *)address, (int32_t)value, __ATOMIC_RELAXED);
}

SIMT_INLINE_ int64_t simt_take_turns(const simt_atomic *atomic, uint32_t group, int64_t value)
{
    SIMT_SWEEP_LANES_(lane, group, value = simt_atomic_step(atomic, true, lane, value));
    return value;
}

/* The lanes that share an address take their turns in a register, and pay for one locked
 * instruction between them. */
SIMT_INLINE_ void simt_atomic_group(const simt_atomic *atomic, char *address, uint32_t group)
{
    if (!atomic->is_real &&
        (atomic->operation == SIMT_ATOMIC_ADD || atomic->operation == SIMT_ATOMIC_SUB)) {
        int64_t total = simt_take_turns(atomic, group, 0);
        simt_take_turns(atomic, group, simt_add_atomically(address, atomic->bytes, total));
        return;
    }
    int64_t old, value;
    do {
        old = simt_load_atomically(address, atomic->bytes);
        value = simt_take_turns(atomic, group, old);
    } while (value != old && !simt_replace_atomically(address, atomic->bytes, old, value));
}

SIMT_INLINE_ void simt_atomic_global(const simt_atomic *atomic, const simt_addresses *list,
                                     uint32_t active)
{
    for (uint32_t group; active; active &= ~group) {
        uint32_t first = (uint32_t)__builtin_ctz(active);
        vint elsewhere = list->is_far
                             ? simt_truth_long(list->index.wide ^ list->index.wide_lane[first])
                             : list->index.narrow ^ list->index.narrow_lane[first];
        group = active & ~simt_nonzero_bits(elsewhere);
        simt_atomic_group(atomic, simt_lane_address(list, first), group);
    }
}

/* The optimizer plugin redefines this, to know where the order of warps can show. */
SIMT_INLINE_ void simt_note_atomic(const char *array)
{
    (void)array;
}

SIMT_INLINE_ void simt_apply_atomic(simt_access *access, const simt_atomic *atomic)
{
    if (SIMT_TRACED_) {
        simt_trace_memory memory = {
            .bytes = atomic->bytes,
            .stored = {(void *)atomic->value, atomic->bytes, atomic->is_real}};
        if (atomic->operation == SIMT_ATOMIC_EXCH)
            memory.operation = SIMT_TRACE_EXCHANGE;
        if (atomic->operation == SIMT_ATOMIC_CAS)
            memory.operation = SIMT_TRACE_COMPARE_EXCHANGE;
        simt_trace_access(access, SIMT_TRACE_ATOMIC, memory);
    }
    simt_note_atomic(access->base);
    simt_addresses list;
    simt_list_addresses(&list, access);
    if ((uintptr_t)access->base - (uintptr_t)access->warp->arena < SIMT_ARENA_BYTES)
        simt_atomic_shared(atomic, &list, access->active->bits);
    else if (simt_rows_contiguous(access, (size_t)atomic->bytes))
        SIMT_FOR_LANES_(lane, access->active->bits)
        {
            simt_atomic_group(atomic, simt_lane_address(&list, lane), 1U << lane);
        }
    else
        simt_atomic_global(atomic, &list, access->active->bits);
}

/* A warp may be polling, so it may yield afterwards, when it has no arrays to keep. Not amid sums
 * of reals, though: that would change their order, and nobody polls with those. */
#define SIMT_DEFINE_ATOMIC_(suffix, lanes, element)                                               \
    SIMT_INLINE_ lanes simt_update_##suffix(simt_access *access, simt_atomic_operation operation, \
                                            lanes compare, lanes value, bool is_one_value)        \
    {                                                                                             \
        simt_values compared, values, found;                                                      \
        __builtin_memcpy(&compared, &compare, sizeof(lanes));                                     \
        __builtin_memcpy(&values, &value, sizeof(lanes));                                         \
        __builtin_memset(&found, 0, sizeof(lanes));                                               \
        simt_apply_atomic(access, &(simt_atomic){operation, sizeof(element), (element)-1 < 1,     \
                                                 SIMT_IS_REAL_(value), is_one_value,              \
                                                 simt_get_lane(&values, sizeof(element) == 8, 0), \
                                                 &compared, &values, &found});                    \
        __builtin_memcpy(&value, &found, sizeof(lanes));                                          \
        return value;                                                                             \
    }                                                                                             \
    SIMT_INLINE_ lanes simt_atomic_##suffix(simt_access *access, simt_atomic_operation operation, \
                                            lanes compare, lanes value, bool is_one_value)        \
    {                                                                                             \
        lanes found = simt_update_##suffix(access, operation, compare, value, is_one_value);      \
        if (!SIMT_IS_REAL_(value) || operation != SIMT_ATOMIC_ADD)                                \
            simt_poll(access->warp);                                                              \
        return found;                                                                             \
    }
SIMT_LANE_TYPES_(SIMT_DEFINE_ATOMIC_)

#define SIMT_INTEGER_ATOMIC_(...) SIMT_ATOMIC_(SIMT_BY_INTEGER_LANES_, __VA_ARGS__)
#define SIMT_ATOMIC_(by_type, operation, pointer, i, compare, value)                               \
    __extension__({                                                                                \
        SIMT_LET_ACCESS_(pointer, i, #pointer);                                                    \
        SIMT_REQUIRE_WRITABLE_(*simt_pointer);                                                     \
        _Static_assert(sizeof *simt_pointer >= 4, "atomics take 32- and 64-bit elements");         \
        typedef SIMT_LANE_TYPE_(*simt_pointer) simt_type;                                          \
        SIMT_LET_(simt_value, value);                                                              \
        _Generic((simt_type){0}, by_type(simt_atomic))(                                            \
            &simt_where, operation, SIMT_AS_(simt_type, compare), SIMT_AS_(simt_type, simt_value), \
            !SIMT_IS_LANES_(simt_value));                                                          \
    })

#endif
