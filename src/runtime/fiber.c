#include "runtime/fiber.h"

#include "runtime/platform.h"

#ifdef SIMT_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif
#ifdef SIMT_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

enum {
    /* Frames of lane vectors are large, and not every compiler probes them page by page. */
    GUARD_BYTES = 4 << 20,
    /* Warps at one barrier have the same frames. Without these offsets, their hot lines would
     * compete for one set of the cache and their pages for one set of the TLB. */
    STAGGER_BYTES = 13 * 128,
    STAGGER_PAGES = 3,
    STAGGER_SPAN = 4096,
    /* How far from the stack pointer a push or a red zone reaches. */
    OVERFLOW_SLACK = 2048,
    PROBE_BYTES = 24 << 10,
};

static _Thread_local simt_fibers *own_fibers;

static char *stack_of(const simt_fibers *fibers, int fiber)
{
    return fibers->mapping + (size_t)fiber * fibers->stride + GUARD_BYTES;
}

static size_t stack_size(const simt_fibers *fibers)
{
    return fibers->stride - GUARD_BYTES;
}

static size_t mapping_size(const simt_fibers *fibers)
{
    return SIMT_FIBER_COUNT * fibers->stride + GUARD_BYTES;
}

bool simt_fibers_map(simt_fibers *fibers, size_t stack_bytes)
{
    size_t page = simt_platform_page_bytes();
    fibers->stride = GUARD_BYTES + ((stack_bytes / page + 1) | STAGGER_PAGES) * page;
    fibers->mapping = simt_platform_reserve(mapping_size(fibers));
    bool mapped = fibers->mapping != NULL;
    for (int fiber = 0; mapped && fiber < SIMT_FIBER_COUNT; fiber++)
        mapped = simt_platform_make_usable(stack_of(fibers, fiber), stack_size(fibers));
    return mapped;
}

void simt_fibers_unmap(simt_fibers *fibers)
{
    simt_platform_release(fibers->mapping, mapping_size(fibers));
}

/* `fake_stack` is NULL if the departing fiber will never be resumed. Thread sanitizer keeps a call
 * stack for each fiber, so this must be part of the function that jumps. */
__attribute__((always_inline)) static inline void announce_departure(simt_fibers *fibers,
                                                                     void **fake_stack)
{
    int next = fibers->current;
    (void)next, (void)fake_stack;
#ifdef SIMT_ADDRESS_SANITIZER
    if (next == SIMT_HOME_FIBER)
        __sanitizer_start_switch_fiber(fake_stack, fibers->home_stack, fibers->home_stack_bytes);
    else
        __sanitizer_start_switch_fiber(fake_stack, stack_of(fibers, next), stack_size(fibers));
#endif
#ifdef SIMT_THREAD_SANITIZER
    __tsan_switch_to_fiber(fibers->thread_fibers[next], 0);
#endif
}

static void announce_arrival(simt_fibers *fibers, void *fake_stack)
{
    (void)fibers, (void)fake_stack;
#ifdef SIMT_ADDRESS_SANITIZER
    /* The very first switch comes from home. */
    if (fibers->home_stack)
        __sanitizer_finish_switch_fiber(fake_stack, NULL, NULL);
    else
        __sanitizer_finish_switch_fiber(fake_stack, &fibers->home_stack, &fibers->home_stack_bytes);
#endif
}

#ifndef simt_fiber_jump
simt_handover simt_fiber_jump(void *context, void **slot)
{
    void *fake_stack = NULL;
    announce_departure(own_fibers, &fake_stack);
    simt_handover handover = jump_fcontext(context, slot);
    announce_arrival(own_fibers, fake_stack);
    return handover;
}
#endif

void simt_fiber_abandon(simt_fibers *fibers)
{
    /* After an overflow in mid-switch, the current fiber may be home already. */
    fibers->current = 0;
    simt_handover jump = simt_fiber_select(fibers, SIMT_HOME_FIBER);
    announce_departure(fibers, NULL);
    jump_fcontext(jump.context, jump.slot);
    __builtin_unreachable();
}

static void enter(simt_handover handover)
{
    announce_arrival(own_fibers, NULL);
    simt_fiber_accept(handover);
    own_fibers->body();
}

void simt_fibers_adopt(simt_fibers *fibers, void (*body)(void))
{
    own_fibers = fibers;
    fibers->current = SIMT_HOME_FIBER;
    fibers->body = body;
#ifdef SIMT_THREAD_SANITIZER
    fibers->thread_fibers[SIMT_HOME_FIBER] = __tsan_get_current_fiber();
#endif
}

void simt_fibers_make_next(simt_fibers *fibers)
{
    int fiber = fibers->made++;
    size_t bytes = stack_size(fibers) - (size_t)fiber * STAGGER_BYTES % STAGGER_SPAN;
    fibers->contexts[fiber] = make_fcontext(stack_of(fibers, fiber) + bytes, bytes, enter);
#ifdef SIMT_THREAD_SANITIZER
    fibers->thread_fibers[fiber] = __tsan_create_fiber(0);
#endif
}

void simt_fibers_discard(simt_fibers *fibers)
{
    while (fibers->made > 0) {
        fibers->made--;
#ifdef SIMT_ADDRESS_SANITIZER
        __asan_unpoison_memory_region(stack_of(fibers, fibers->made), stack_size(fibers));
#endif
#ifdef SIMT_THREAD_SANITIZER
        __tsan_destroy_fiber(fibers->thread_fibers[fibers->made]);
#endif
    }
}

bool simt_fibers_overflowed(const simt_fibers *fibers, uintptr_t stack_pointer)
{
    uintptr_t offset = stack_pointer - (uintptr_t)fibers->mapping;
    return offset >= mapping_size(fibers) || offset % fibers->stride < GUARD_BYTES + OVERFLOW_SLACK;
}

__attribute__((noinline, no_sanitize("address"))) void simt_fiber_probe_stack(void)
{
    char frame[PROBE_BYTES];
    frame[0] = 0;
    __asm__ volatile("" : : "r"(frame) : "memory");
}
