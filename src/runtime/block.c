#include "runtime/block.h"

#include "runtime/error.h"
#include "runtime/platform.h"

#include <sched.h>
#include <stdio.h>
#include <sys/param.h>

enum {
    /* Polling operations between yields. Histograms use the same operations as spin locks, so a
     * yield must be rare, and a system call rarer still. It is prime, so that a loop which takes
     * and releases a lock does not always yield while holding it. */
    PATIENCE = 251,
    YIELDS_PER_SYSTEM_CALL = 64,
    SECONDS_BEFORE_HINT = 5,
    /* Wide enough for the CPU to stream, and narrow enough for a few rows to stay cached. */
    SWEEP_THREADS = 2048,
};

static uint32_t bit(int fiber)
{
    return (uint32_t)1 << fiber;
}

static bool has_unstarted_warps(const simt_worker *worker)
{
    return worker->block.next_warp < worker->block.warp_count;
}

static int take_unused_fiber(simt_worker *worker)
{
    int fiber = worker->warps.fibers_used++;
    if (fiber == worker->fibers.made)
        simt_fibers_make_next(&worker->fibers);
    return fiber;
}

static int take_first_of(simt_warps *warps, uint32_t runnable)
{
    warps->runnable = runnable & (runnable - 1);
    return __builtin_ctz(runnable);
}

/* Every warp that has not exited is waiting. */
static int open_barrier(simt_warps *warps)
{
    uint32_t released = warps->waiting;
    warps->waiting = 0;
    return take_first_of(warps, released);
}

/* These two are out of line so that every way out of a barrier is a tail call. */
__attribute__((noinline)) static simt_handover start_another_warp(simt_worker *worker)
{
    simt_handover jump = simt_fiber_select(&worker->fibers, take_unused_fiber(worker));
    return simt_fiber_jump(jump.context, jump.slot);
}

__attribute__((noinline)) static simt_handover carry_on(simt_worker *worker)
{
    return (simt_handover){worker, &worker->warps.unused_context};
}

simt_handover simt_abi_barrier(simt_block *block)
{
    simt_worker *worker = simt_worker_of(block);
    simt_warps *warps = &worker->warps;
    int self = worker->fibers.current;
    warps->waiting |= bit(self);
    int next;
    if (__builtin_expect(warps->runnable != 0, true)) {
        next = take_first_of(warps, warps->runnable);
    } else if (has_unstarted_warps(worker)) {
        return start_another_warp(worker);
    } else {
        next = open_barrier(warps);
        if (next == self)
            return carry_on(worker);
    }
    simt_handover jump = simt_fiber_select(&worker->fibers, next);
    return simt_fiber_jump(jump.context, jump.slot);
}

/* For a fiber whose warps have exited when none is left to start. The block ends on fiber 0. */
static inline int take_successor(simt_warps *warps)
{
    if (warps->runnable)
        return take_first_of(warps, warps->runnable);
    return warps->waiting ? open_barrier(warps) : 0;
}

/* Runs warps, or else switches away. Both are tail calls from one call site, so a resumed warp
 * returns to the very address that the fiber before it left on the CPU's return predictor: a fifth
 * of the cost of a block with one barrier. The result means something only after a switch. */
#ifdef __clang__
__attribute__((no_sanitize("function")))
#endif
__attribute__((noinline)) static simt_handover
serve(simt_worker *worker)
{
    if (has_unstarted_warps(worker)) {
        void (*run_warps)(void) = (void (*)(void))worker->job->launch.kernel->run_warps;
        return ((simt_handover(*)(simt_block *))run_warps)(&worker->block);
    }
    simt_handover jump = simt_fiber_select(&worker->fibers, take_successor(&worker->warps));
    return simt_fiber_jump(jump.context, jump.slot);
}

void simt_block_serve_warps(simt_worker *worker)
{
    for (;;) {
        simt_handover handover = serve(worker);
        /* An idle fiber is resumed only to start a warp, and running warps leaves none. */
        if (has_unstarted_warps(worker))
            simt_fiber_accept(handover);
    }
}

static void hint_at_endless_polling(simt_worker *worker)
{
    static atomic_flag hinted = ATOMIC_FLAG_INIT;
    uint64_t now = simt_platform_thread_nanoseconds();
    if (worker->warps.yields == YIELDS_PER_SYSTEM_CALL)
        worker->warps.polling_since = now;
    if (now - worker->warps.polling_since < SECONDS_BEFORE_HINT * UINT64_C(1000000000) ||
        atomic_flag_test_and_set(&hinted))
        return;
    simt_fiber_probe_stack();
    simt_index3 index = worker->block.index;
    fprintf(stderr,
            "simt: block (%d, %d, %d) of kernel '%s' has used atomics or volatile loads for %d "
            "seconds.\n"
            "  If it is stuck: a warp's lanes run in lockstep, so a spin lock that they contend\n"
            "  for must be released inside the spin loop; and only one block runs per worker, so\n"
            "  a block must not wait for one that has yet to start.\n",
            index.x, index.y, index.z, worker->job->launch.kernel->site.text, SECONDS_BEFORE_HINT);
}

void simt_abi_yield(simt_block *block)
{
    simt_worker *worker = simt_worker_of(block);
    simt_warps *warps = &worker->warps;
    block->patience = PATIENCE;
    if (simt_halted())
        simt_worker_abandon(worker);
    if (++warps->yields % YIELDS_PER_SYSTEM_CALL == 0) {
        hint_at_endless_polling(worker);
        sched_yield();
    }

    int self = worker->fibers.current;
    int next;
    if (has_unstarted_warps(worker)) {
        next = take_unused_fiber(worker);
    } else if (warps->runnable) {
        /* In turn, or two polling warps would keep a third from ever running. */
        uint32_t later = warps->runnable & -bit(self);
        next = __builtin_ctz(later ? later : warps->runnable);
    } else {
        return;
    }
    warps->runnable = (warps->runnable | bit(self)) & ~bit(next);
    simt_fiber_switch(&worker->fibers, next);
}

uint32_t simt_abi_trace(simt_block *block, const simt_trace_event *event)
{
    simt_worker *worker = simt_worker_of(block);
    if (simt_halted())
        simt_worker_abandon(worker);
    simt_fiber_probe_stack();
    return simt_notify_kernel_event(&worker->job->audience, worker->number, block, event);
}

static simt_index3 narrow(simt_dim dim)
{
    return (simt_index3){(int)dim.x, (int)dim.y, (int)dim.z};
}

static inline void advance(simt_index3 *index, const simt_index3 *dim)
{
    if (__builtin_expect(++index->x < dim->x, true))
        return;
    index->x = 0;
    if (++index->y < dim->y)
        return;
    index->y = 0;
    index->z++;
}

static void fill_thread_table(simt_thread_table *table, simt_index3 dim, int lanes)
{
    if (dim.y == 1 && dim.z == 1)
        dim.x = lanes;
    simt_index3 index = {0, 0, 0};
    for (int lane = 0; lane < lanes; lane++, advance(&index, &dim)) {
        table->x[lane] = index.x;
        table->y[lane] = index.y;
        table->z[lane] = index.z;
    }
}

void simt_block_configure(simt_worker *worker)
{
    simt_block *block = &worker->block;
    const simt_launch_config *config = &worker->job->launch.config;
    block->arguments = worker->job->arguments;
    block->grid = narrow(config->grid);
    worker->warps = (simt_warps){.fibers_used = 1};

    simt_index3 dim = narrow(config->block);
    if (dim.x == block->dim.x && dim.y == block->dim.y && dim.z == block->dim.z)
        return;
    block->dim = dim;
    block->thread_count = dim.x * dim.y * dim.z;
    block->warp_count = (block->thread_count + SIMT_WARP_SIZE - 1) / SIMT_WARP_SIZE;
    fill_thread_table(&worker->threads, dim, block->warp_count * SIMT_WARP_SIZE);
}

static inline void run_block(simt_worker *worker, void (*run_warps)(simt_block *))
{
    simt_block *block = &worker->block;
    block->next_warp = 0;
    block->patience = PATIENCE;
    block->votes = 0;
    worker->warps.yields = 0;
    run_warps(block);
    if (worker->warps.fibers_used > 1) {
        int next = take_successor(&worker->warps);
        if (next != 0)
            simt_fiber_switch(&worker->fibers, next);
        worker->warps.fibers_used = 1;
    }
}

__attribute__((noinline)) static void run_observed_block(simt_worker *worker)
{
    const simt_job *job = worker->job;
    simt_notify_block_begin(&job->audience, worker->number, &worker->block);
    worker->in_observed_block = true;
    run_block(worker, job->launch.kernel->run_warps);
    worker->in_observed_block = false;
    simt_notify_block_end(&job->audience, worker->number, &worker->block);
}

static simt_index3 index_of(uint64_t block, simt_index3 grid)
{
    if (block < (uint64_t)grid.x)
        return (simt_index3){(int)block, 0, 0};
    uint64_t row = block / (uint64_t)grid.x;
    return (simt_index3){(int)(block % (uint64_t)grid.x), (int)(row % (uint64_t)grid.y),
                         (int)(row / (uint64_t)grid.y)};
}

void simt_block_run_batch(simt_worker *worker, simt_batch batch)
{
    simt_block *block = &worker->block;
    void (*run_warps)(simt_block *) = worker->job->launch.kernel->run_warps;
    bool observed = worker->job->audience.count > 0;
    int longest_sweep = observed ? 1 : SWEEP_THREADS / block->dim.x;
    block->index = index_of(batch.first, block->grid);
    for (uint64_t left = batch.count; left > 0 && !simt_halted(); left--) {
        int length = MIN(longest_sweep, block->grid.x - block->index.x);
        block->sweep_length = (int)MIN((uint64_t)length, left);
        block->has_swept = false;
        if (__builtin_expect(observed, false))
            run_observed_block(worker);
        else
            run_block(worker, run_warps);
        if (block->has_swept) {
            block->index.x += block->sweep_length - 1;
            left -= (uint64_t)block->sweep_length - 1;
        }
        advance(&block->index, &block->grid);
    }
}
