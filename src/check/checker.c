/* The checker as the runtime sees it: an observer that hands each event to the checks for it. */
#include "check/access.h"
#include "check/bounds.h"
#include "check/convergence.h"
#include "check/order.h"
#include "check/taint.h"
#include "check/waiting.h"
#include "runtime/observer.h"

#include <simt/simt.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static simt_checked_block *workers[SIMT_MAX_WORKERS];

static void *launch_queued(const simt_launch_info *info)
{
    if (!info->kernel->traced)
        return NULL;
    simt_checked_launch *launch =
        simt_check_allocate(sizeof *launch + (size_t)info->workers * sizeof launch->running[0]);
    launch->kernel = info->kernel;
    launch->era = info->serial + 1;
    launch->dynamic_shared_bytes = info->config.shared_bytes;
    pthread_mutex_init(&launch->lock, NULL);
    return launch;
}

static void launch_refused(const simt_kernel *kernel, const char *reason)
{
    if (kernel->traced)
        simt_log(&(simt_sighting){.fault = SIMT_FAULT_LAUNCH_REFUSED, .kernel = kernel},
                 "a launch did not run: %s", reason);
}

static void launch_end(void *state, simt_status status)
{
    simt_checked_launch *launch = state;
    if (!launch)
        return;
    if (status != SIMT_OK && launch->has_run && !launch->is_failure_explained)
        simt_log(&(simt_sighting){.fault = SIMT_FAULT_KERNEL_FAILED, .kernel = launch->kernel},
                 "the launch stopped with %s, so the rest of it is unchecked",
                 simt_status_name(status));
    simt_clock_table_clear(&launch->flags);
    simt_clock_clear(&launch->published);
    pthread_mutex_destroy(&launch->lock);
    free(launch);
}

static void reset_warp(simt_checked_warp *warp, int threads)
{
    memset(warp, 0, offsetof(simt_checked_warp, pending));
    warp->lanes = threads < SIMT_WARP_SIZE ? lane_bit((uint32_t)threads) - 1 : UINT32_MAX;
    warp->pending.lanes = 0;
    warp->poll = (simt_poll_watch){0};
    warp->spin.site = NULL;
}

static void block_begin(void *state, int worker, const simt_block *running)
{
    if (!state)
        return;
    if (!workers[worker]) {
        workers[worker] = simt_check_allocate(sizeof *workers[worker]);
        workers[worker]->worker = worker;
        /* Eras of shared memory are unlike those of any launch or other worker. */
        workers[worker]->shared_era = (uint64_t)(worker + 1) << 52;
    }
    simt_checked_block *block = workers[worker];
    simt_index3 index = running->index, grid = running->grid;
    simt_order_end_block(block);
    block->launch = state;
    block->block = running;
    block->number = (uint64_t)index.x +
                    (uint64_t)grid.x * ((uint64_t)index.y + (uint64_t)grid.y * (uint64_t)index.z);
    block->now = 1;
    block->barrier_time = 0;
    block->barriers_passed = 0;
    block->shared_era++;
    block->array_count = 0;
    for (int w = 0; w < running->warp_count; w++)
        reset_warp(&block->warps[w], running->thread_count - w * SIMT_WARP_SIZE);
    atomic_store_explicit(&block->launch->running[worker], block->number + 1, memory_order_release);
    if (!block->launch->has_run)
        block->launch->has_run = true;
}

static void block_end(void *state, int worker, const simt_block *running)
{
    if (!state)
        return;
    simt_checked_block *block = workers[worker];
    atomic_store_explicit(&block->launch->running[worker], 0, memory_order_release);
    if (block->latest_wild_access.site) {
        simt_log(&(simt_sighting){.fault = SIMT_FAULT_KERNEL_FAILED,
                                  .kernel = block->launch->kernel,
                                  .grid = running->grid,
                                  .block_dim = running->dim,
                                  .actors = {block->latest_wild_access}},
                 "access through `%s` to memory that is not mapped for it",
                 block->latest_wild_access.site->text);
        block->latest_wild_access.site = NULL;
        block->launch->is_failure_explained = true;
    }
}

static uint32_t on_access(simt_checked_block *block, const simt_trace_event *event)
{
    simt_checked_warp *warp = &block->warps[event->warp];
    if (event->kind != SIMT_TRACE_LOAD && warp->has_undefined_values)
        simt_taint_check_store(block, event);
    uint32_t lanes = simt_check_access(block, event);
    if (event->kind == SIMT_TRACE_STORE) {
        warp->spin.site = NULL;
        warp->poll.site = NULL;
    } else if (lanes && event->kind == SIMT_TRACE_ATOMIC) {
        simt_spin_watch(block, event, lanes);
    } else if (lanes && event->memory.is_volatile) {
        simt_poll_begin(&warp->poll, event, lanes);
    }
    return lanes;
}

static uint32_t kernel_event(void *state, int worker, const simt_block *running,
                             const simt_trace_event *event)
{
    (void)running;
    if (!state)
        return event->active;
    simt_checked_block *block = workers[worker];
    simt_checked_warp *warp = &block->warps[event->warp];
    if (warp->pending.lanes)
        simt_order_acquire(block, warp);
    if (warp->poll.stage != SIMT_POLL_IDLE)
        simt_poll_follow(&warp->poll, event);

    switch (event->kind) {
    case SIMT_TRACE_LOAD:
    case SIMT_TRACE_STORE:
    case SIMT_TRACE_ATOMIC:
        return on_access(block, event);
    case SIMT_TRACE_LOCAL:
        return simt_bounds_check_local(block, event);
    case SIMT_TRACE_SHARED:
        simt_bounds_declare_shared(block, event);
        break;
    case SIMT_TRACE_WARP_BEGIN:
        warp->stack_top = event->stack_top;
        break;
    case SIMT_TRACE_WARP_END:
        warp->is_parked = true;
        break;
    case SIMT_TRACE_EXIT:
        warp->exited |= event->active;
        warp->exit_site = event->site;
        break;
    case SIMT_TRACE_BARRIER:
        simt_check_barrier_reached(block, event);
        break;
    case SIMT_TRACE_BARRIER_PASSED:
        simt_check_barrier_passed(block, event);
        break;
    case SIMT_TRACE_BLOCK_FENCE:
        simt_order_fence(block, event->warp, SIMT_SCOPE_BLOCK);
        break;
    case SIMT_TRACE_DEVICE_FENCE:
        simt_order_fence(block, event->warp, SIMT_SCOPE_DEVICE);
        break;
    case SIMT_TRACE_SYNCWARP:
        simt_check_mask(block, event);
        simt_order_syncwarp(block, event->warp, event->active & event->collective.mask);
        break;
    case SIMT_TRACE_VOTE:
        simt_check_mask(block, event);
        break;
    case SIMT_TRACE_SHUFFLE:
        simt_check_mask(block, event);
        simt_taint_shuffle(block, event);
        break;
    default:
        break;
    }
    return event->active;
}

static void exiting(void)
{
    fflush(NULL);
    if (!simt_log_report())
        _exit(EXIT_FAILURE);
}

/* A program that goes on to crash, or to fail an assertion on a wrong result, needs its findings
 * most. Reporting is not safe in a handler, but the process is lost anyway, and the alarm ends it
 * if the signal interrupted something that the report waits for. */
static void report_and_die(int number)
{
    alarm(5);
    simt_log_report();
    raise(number);
}

static void report_on_fatal_signals(void)
{
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGINT, SIGTERM};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) != 0 || action.sa_handler != SIG_DFL)
            continue;
        action = (struct sigaction){.sa_handler = report_and_die, .sa_flags = (int)SA_RESETHAND};
        sigaction(numbers[i], &action, NULL);
    }
}

static void attach(void)
{
    static const simt_observer observer = {
        .launch_queued = launch_queued,
        .launch_refused = launch_refused,
        .launch_end = launch_end,
        .block_begin = block_begin,
        .block_end = block_end,
        .kernel_event = kernel_event,
        .allocated = simt_buffers_allocated,
        .freeing = simt_buffers_freeing,
        .copying = simt_buffers_copying,
        .exiting = exiting,
        .guard_bytes = SIMT_GUARD_BYTES,
    };
    simt_log_start();
    simt_buffers_enable();
    report_on_fatal_signals();
    pthread_atfork(NULL, NULL, simt_log_restart);
    simt_observer_attach(&observer);
}

void simt_abi_attach_checker(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, attach);
}
