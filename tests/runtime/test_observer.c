#define SIMT_TRACE

#include "support.h"

#include "runtime/observer.h"

#include <simt/kernel.h>

static char calls[100];
static void *kept;
static bool abandon;

static void note(char call)
{
    calls[strlen(calls)] = call;
}

static void *launch_queued(const simt_launch_info *launch)
{
    note((char)('0' + launch->serial));
    return calls;
}

static void launch_begin(void *state)
{
    note(state == calls ? '(' : '?');
}

static void launch_end(void *state, simt_status status)
{
    note(state == calls && status == SIMT_OK ? ')' : '!');
}

static void block_begin(void *state, int worker, const simt_block *block)
{
    note(state == calls && worker == 0 ? (char)('a' + block->index.x) : '?');
}

static void block_end(void *state, int worker, const simt_block *block)
{
    note(state == calls && worker == 0 ? (char)('A' + block->index.x) : '?');
}

/* Lets only even lanes store. */
static uint32_t kernel_event(void *state, int worker, const simt_block *block,
                             const simt_trace_event *event)
{
    (void)state, (void)worker;
    if (event->kind != SIMT_TRACE_STORE)
        return event->active;
    if (abandon)
        simt_observer_abandon(block, "no way on");
    note('s');
    return 0x55555555;
}

static void allocated(void *address, size_t bytes)
{
    memset((char *)address - 1000, 0, bytes + 2000);
    note('m');
}

static bool freeing(void *address)
{
    note('f');
    kept = address;
    return false;
}

static void copying(void *destination, const void *source, size_t bytes)
{
    note(destination && !source && bytes == 8 ? 'c' : '?');
}

static void attach(void)
{
    static const simt_observer observer = {
        .guard_bytes = 1000,
        .launch_queued = launch_queued,
        .launch_begin = launch_begin,
        .launch_end = launch_end,
        .block_begin = block_begin,
        .block_end = block_end,
        .kernel_event = kernel_event,
        .allocated = allocated,
        .freeing = freeing,
        .copying = copying,
    };
    static const simt_observer deaf;
    simt_observer_attach(&observer);
    simt_observer_attach(&deaf);
    simt_observer_attach(&observer);
    assert_ok(simt_set_workers(1));
}

TestSuite(observer, .init = attach);

static SIMT_KERNEL(mark, (int *, out))
{
    STORE(out, threadIdx.x, 1);
}

Test(observer, sees_everything_in_order_and_can_refuse_lanes)
{
    int *out = simt_malloc(8);
    cr_assert_eq((uintptr_t)out % 256, 0);
    assert_ok(simt_memset(out, 0, 8));
    assert_status(SIMT_LAUNCH(mark, (0, 2), out), SIMT_ERROR_INVALID_CONFIGURATION);
    assert_ok(SIMT_LAUNCH(mark, (2, 2), out));
    assert_ok(simt_free(out));
    cr_assert_str_eq(calls, "mc0(asAbsB)f");
    cr_assert(kept == out && out[0] == 1 && out[1] == 0);
    simt_observer_release(kept);
}

Test(observer, can_abandon_a_launch_which_still_ends)
{
    abandon = true;
    assert_ok(SIMT_LAUNCH(mark, (2, 2), NULL));
    assert_fails(simt_shutdown(), SIMT_ERROR_LAUNCH_FAILURE, "block (0, 0, 0): no way on");
    cr_assert_str_eq(calls, "0(aA!");
}
