/* A worker's fibers: one for each warp that can be suspended at once. Boost.Context switches. */
#ifndef SIMT_RUNTIME_FIBER_H
#define SIMT_RUNTIME_FIBER_H

#include "runtime/boost_context.h"

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define SIMT_ADDRESS_SANITIZER
#endif
#if defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
#define SIMT_THREAD_SANITIZER
#endif

enum {
    SIMT_FIBER_COUNT = SIMT_MAX_BLOCK_THREADS / SIMT_WARP_SIZE,
    SIMT_HOME_FIBER = SIMT_FIBER_COUNT, /* The thread's own stack. */
};

typedef struct simt_fibers {
    int current;
    int made; /* Fibers below this one have a context. Their stacks alone have been touched. */
    void *contexts[SIMT_FIBER_COUNT + 1];
    void (*body)(void);
    char *mapping; /* Each fiber has `stride` bytes of it: a guard, then its stack. */
    size_t stride;
    /* For the sanitizers. */
    void *thread_fibers[SIMT_FIBER_COUNT + 1];
    const void *home_stack;
    size_t home_stack_bytes;
} simt_fibers;

/* Reserves the stacks. Returns false, with errno set, on failure. */
bool simt_fibers_map(simt_fibers *fibers, size_t stack_bytes);
void simt_fibers_unmap(simt_fibers *fibers);

/* Makes the calling thread their home. Every fiber starts in `body`, which must not return. */
void simt_fibers_adopt(simt_fibers *fibers, void (*body)(void));

/* Makes fiber number `made` ready to start. */
void simt_fibers_make_next(simt_fibers *fibers);

/* At home: forgets what every fiber was doing. */
void simt_fibers_discard(simt_fibers *fibers);

/* Whether a stack pointer has reached or passed the end of a fiber's stack. */
bool simt_fibers_overflowed(const simt_fibers *fibers, uintptr_t stack_pointer);

/* Overflows now, if the stack is nearly full, and not later with a lock held. */
void simt_fiber_probe_stack(void);

/* Goes home from a fiber that will be discarded. */
__attribute__((noreturn)) void simt_fiber_abandon(simt_fibers *fibers);

/* A switch has three steps, so that a barrier can make the second a tail call and leave the third
 * to the kernel. GCC makes no tail call through an inline function that returns a struct. */

/* Makes `next` the current fiber, and returns the arguments for the jump. */
static inline simt_handover simt_fiber_select(simt_fibers *fibers, int next)
{
    simt_handover jump = {fibers->contexts[next], &fibers->contexts[fibers->current]};
    fibers->current = next;
    return jump;
}

#if defined(SIMT_ADDRESS_SANITIZER) || defined(SIMT_THREAD_SANITIZER)
simt_handover simt_fiber_jump(void *context, void **slot);
#else
#define simt_fiber_jump jump_fcontext
#endif

/* On the fiber that was resumed: keeps the context of the one that was suspended. */
static inline void simt_fiber_accept(simt_handover handover)
{
    *handover.slot = handover.context;
}

static inline void simt_fiber_switch(simt_fibers *fibers, int next)
{
    simt_handover jump = simt_fiber_select(fibers, next);
    simt_fiber_accept(simt_fiber_jump(jump.context, jump.slot));
}

#endif
