#include "runtime/worker.h"

#include "runtime/block.h"
#include "runtime/dispatch.h"
#include "runtime/error.h"
#include "runtime/platform.h"
#include "runtime/shared.h"

#include <errno.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD_BYTES = 1 << 20 };

/* A guard, the arena, a guard, the signal stack. */
static const size_t mapping_bytes = SIMT_ARENA_BYTES + GUARD_BYTES * 2UL + SIMT_SIGNAL_STACK_BYTES;

static _Thread_local simt_worker *current;

simt_worker *simt_worker_current(void)
{
    return current;
}

static bool map_memory(simt_worker *worker)
{
    worker->mapping = simt_platform_reserve(mapping_bytes);
    if (!worker->mapping)
        return false;
    worker->block.arena = worker->mapping + GUARD_BYTES;
    worker->block.dynamic_shared = worker->block.arena + SIMT_DYNAMIC_SHARED_OFFSET;
    worker->signal_stack = worker->block.arena + SIMT_ARENA_BYTES + GUARD_BYTES;
    return simt_platform_make_usable(worker->block.arena, SIMT_ARENA_BYTES) &&
           simt_platform_make_usable(worker->signal_stack, SIMT_SIGNAL_STACK_BYTES) &&
           simt_fibers_map(&worker->fibers, worker->stack_bytes);
}

simt_worker *simt_worker_create(int number, size_t stack_bytes)
{
    simt_worker *worker = aligned_alloc(_Alignof(simt_worker), sizeof *worker);
    if (worker) {
        memset(worker, 0, sizeof *worker);
        worker->number = number;
        worker->stack_bytes = stack_bytes;
        worker->block.threads = &worker->threads;
        if (map_memory(worker))
            return worker;
    }
    simt_fail(SIMT_ERROR_OUT_OF_MEMORY,
              "cannot map shared memory and %d stacks of %zu KiB for worker %d: %s; "
              "lower SIMT_WORKERS or SIMT_STACK_SIZE",
              SIMT_FIBER_COUNT, stack_bytes >> 10, number, strerror(errno));
    if (worker)
        simt_worker_destroy(worker);
    return NULL;
}

void simt_worker_destroy(simt_worker *worker)
{
    simt_fibers_discard(&worker->fibers);
    simt_fibers_unmap(&worker->fibers);
    simt_platform_release(worker->mapping, mapping_bytes);
    free(worker->print_buffer);
    free(worker);
}

static void transfer(const simt_job *job, simt_batch batch)
{
    size_t offset = batch.first * SIMT_TRANSFER_UNIT_BYTES;
    size_t bytes = job->transfer.bytes - offset;
    if (batch.first + batch.count < job->units)
        bytes = batch.count * SIMT_TRANSFER_UNIT_BYTES;
    if (job->transfer.source)
        memcpy(job->transfer.destination + offset, job->transfer.source + offset, bytes);
    else
        memset(job->transfer.destination + offset, job->transfer.byte, bytes);
}

static bool run_batches(simt_worker *worker, simt_job *job)
{
    if (job->kind == SIMT_JOB_LAUNCH)
        simt_block_configure(worker);
    do {
        simt_batch batch = simt_dealer_next(&job->dealer);
        if (batch.count == 0 || simt_halted())
            return true;
        if (job->kind == SIMT_JOB_LAUNCH)
            simt_block_run_batch(worker, batch);
        else
            transfer(job, batch);
    } while (!simt_dispatch_should_leave(job));
    return false;
}

/* Fiber 0 runs the whole visit, so a block without a barrier costs no switch. */
static void run_fiber(void)
{
    simt_worker *worker = current;
    if (worker->fibers.current != 0)
        simt_block_serve_warps(worker);
    for (;;) {
        worker->drained = run_batches(worker, worker->job);
        simt_fiber_switch(&worker->fibers, SIMT_HOME_FIBER);
    }
}

void simt_worker_enter(simt_worker *worker)
{
    char name[16];
    snprintf(name, sizeof name, "simt %d", worker->number);
    simt_platform_name_thread(name);
    /* Kernels round to nearest and keep subnormals, whatever the thread that started us does. */
    fesetenv(FE_DFL_ENV);
    current = worker;
    simt_fault_use_stack(&worker->fault, worker->signal_stack);
    simt_fibers_adopt(&worker->fibers, run_fiber);
}

void simt_worker_exit(simt_worker *worker)
{
    simt_fault_restore_stack(&worker->fault);
    current = NULL;
}

void simt_worker_abandon(simt_worker *worker)
{
    worker->abandoned = true;
    simt_fiber_abandon(&worker->fibers);
}

bool simt_worker_visit(simt_worker *worker, simt_job *job)
{
    if (worker->fibers.made == 0)
        simt_fibers_make_next(&worker->fibers);
    worker->job = job;
    simt_fiber_switch(&worker->fibers, 0);
    worker->job = NULL;
    if (!worker->abandoned)
        return worker->drained;

    worker->abandoned = false;
    simt_fault_report(worker, job);
    if (worker->in_observed_block)
        simt_notify_block_end(&job->audience, worker->number, &worker->block);
    worker->in_observed_block = false;
    simt_fibers_discard(&worker->fibers);
    return true;
}
