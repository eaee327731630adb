/* The stream of events that a kernel emits when compiled with SIMT_CHECK or SIMT_PROFILE.
 * Not for use by programs. */
#ifndef SIMT_TRACE_H
#define SIMT_TRACE_H

#include <simt/abi.h>

typedef enum simt_trace_kind {
    SIMT_TRACE_WARP_BEGIN, /* With `stack_top`. */
    SIMT_TRACE_WARP_END,
    /* With `memory`, before the access. Only the lanes that the readers return perform it. */
    SIMT_TRACE_LOAD,
    SIMT_TRACE_STORE,
    SIMT_TRACE_ATOMIC,
    SIMT_TRACE_LOCAL, /* An element of a per-thread array. */
    /* With `branch`. An ELSE reports the lanes that were left for it, all of them taken. */
    SIMT_TRACE_IF,
    SIMT_TRACE_ELSE,
    SIMT_TRACE_LOOP_TEST,
    /* The active lanes leave. A return from a helper is not an exit. */
    SIMT_TRACE_BREAK,
    SIMT_TRACE_CONTINUE,
    SIMT_TRACE_RETURN,
    SIMT_TRACE_EXIT,
    SIMT_TRACE_SET,     /* With `assignment`. */
    SIMT_TRACE_BARRIER, /* Before the warp waits. */
    SIMT_TRACE_BARRIER_PASSED,
    SIMT_TRACE_BLOCK_FENCE,
    SIMT_TRACE_DEVICE_FENCE,
    /* With `collective`. */
    SIMT_TRACE_SYNCWARP,
    SIMT_TRACE_VOTE, /* Also the ballot, match and reduce operations. */
    SIMT_TRACE_SHUFFLE,
    SIMT_TRACE_SHARED, /* With `shared`. */
} simt_trace_kind;

/* One value for each lane, in an array of 4- or 8-byte elements. */
typedef struct simt_trace_values {
    void *lanes; /* NULL if the event has none. */
    int bytes;
    bool is_real;
} simt_trace_values;

/* Lane l accesses `bytes` bytes at base + index[l] * stride. */
typedef struct simt_trace_memory {
    const void *base;
    const int64_t *index;
    size_t stride;
    int bytes;
    bool is_volatile;
    bool is_gather; /* An untraced build goes lane by lane, not by vector or broadcast. */
    enum { SIMT_TRACE_UPDATE, SIMT_TRACE_EXCHANGE, SIMT_TRACE_COMPARE_EXCHANGE } operation;
    size_t length;            /* Of a per-thread array; 0 if only a pointer to it is known. */
    simt_trace_values stored; /* The operand of a store or an atomic. */
} simt_trace_memory;

typedef struct simt_trace_event {
    simt_trace_kind kind;
    const simt_site *site; /* Static, and distinct for each use of a macro. */
    int warp;
    uint32_t active; /* Never 0. */
    union {
        const void *stack_top; /* The warp's own variables lie below it. */
        simt_trace_memory memory;
        struct {
            uint32_t taken;
            int depth;
        } branch;
        simt_trace_values assignment;
        struct {
            uint32_t mask;
            /* The rest is for shuffles. A reader may overwrite the lanes of `result`. */
            int width;
            const int32_t *source;
            simt_trace_values operand, result;
        } collective;
        struct {
            const simt_shared_array *array; /* NULL for SHARED_DYNAMIC. */
            const void *address;
        } shared;
    };
} simt_trace_event;

/* Hands an event to every reader. Returns the active lanes that none of them refused. */
SIMT_API uint32_t simt_abi_trace(simt_block *block, const simt_trace_event *event);

/* Attach a reader. A traced file calls them as it loads; repeats do nothing. */
SIMT_API void simt_abi_attach_checker(void);
SIMT_API void simt_abi_attach_profiler(void);

#endif
