#include "runtime/fault.h"

#include "runtime/division.h"
#include "runtime/error.h"
#include "runtime/platform_signal.h"
#include "runtime/worker.h"

#include <stdarg.h>
#include <stdio.h>

enum { SIGNAL_COUNT = 4 };

static const int fault_signals[SIGNAL_COUNT] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
static struct sigaction previous_actions[SIGNAL_COUNT];
static bool installed[SIGNAL_COUNT];

static void pass_on(int signal, siginfo_t *info, void *context)
{
    int slot = 0;
    while (slot < SIGNAL_COUNT - 1 && fault_signals[slot] != signal)
        slot++;
    const struct sigaction *previous = &previous_actions[slot];
    bool sent = simt_signal_was_sent(info);
    if (previous->sa_handler == SIG_IGN && sent)
        return;
    if (previous->sa_handler == SIG_DFL || previous->sa_handler == SIG_IGN ||
        ((unsigned)previous->sa_flags & SA_RESETHAND)) {
        /* A faulting instruction runs again when this returns, and meets the earlier action. */
        sigaction(signal, previous, NULL);
        if (sent)
            raise(signal);
    } else if (previous->sa_flags & SA_SIGINFO) {
        previous->sa_sigaction(signal, info, context);
    } else {
        previous->sa_handler(signal);
    }
}

static void rescue(void)
{
    simt_worker_abandon(simt_worker_current());
}

static simt_status classify(const simt_worker *worker, int signal, const void *context)
{
    if (simt_fibers_overflowed(&worker->fibers, simt_signal_stack_pointer(context)))
        return SIMT_ERROR_STACK_OVERFLOW;
    return signal == SIGSEGV || signal == SIGBUS ? SIMT_ERROR_ILLEGAL_ADDRESS
                                                 : SIMT_ERROR_ILLEGAL_INSTRUCTION;
}

static void handle(int signal, siginfo_t *info, void *context)
{
    simt_worker *worker = simt_worker_current();
    if (!worker || !worker->job || simt_signal_was_sent(info)) {
        pass_on(signal, info, context);
        return;
    }
    if (signal == SIGFPE && simt_division_complete(context))
        return;
    worker->fault.status = classify(worker, signal, context);
    worker->fault.has_address = simt_signal_has_address(info);
    worker->fault.address = info->si_addr;
    /* Returning, unlike a long jump, lets the system and the sanitizers end the signal properly.
     * The signal stack is free by then, and the fiber's may be full. */
    simt_signal_redirect(context, rescue, worker->signal_stack + SIMT_SIGNAL_STACK_BYTES);
}

void simt_fault_install_handlers(void)
{
    struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    for (int i = 0; i < SIGNAL_COUNT; i++)
        if (!installed[i])
            installed[i] = sigaction(fault_signals[i], &action, &previous_actions[i]) == 0;
}

/* A handler that the program installed since stays. It may pass signals on to ours, which must then
 * never be put on top of it. */
void simt_fault_remove_handlers(void)
{
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        struct sigaction action;
        if (!installed[i] || sigaction(fault_signals[i], NULL, &action) != 0)
            continue;
        if (action.sa_sigaction == handle)
            sigaction(fault_signals[i], &previous_actions[i], NULL);
        else if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN)
            continue;
        installed[i] = false;
    }
}

void simt_fault_foreign_signals(sigset_t *signals)
{
    sigfillset(signals);
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigdelset(signals, fault_signals[i]);
    /* Debuggers and profilers need theirs, and PRINTF to a closed pipe should act as printf. */
    sigdelset(signals, SIGTRAP);
    sigdelset(signals, SIGPROF);
    sigdelset(signals, SIGPIPE);
}

void simt_fault_use_stack(simt_fault *fault, char *stack)
{
    stack_t own = {.ss_sp = stack, .ss_size = SIMT_SIGNAL_STACK_BYTES};
    sigaltstack(&own, &fault->previous_stack);
}

void simt_fault_restore_stack(const simt_fault *fault)
{
    sigaltstack(&fault->previous_stack, NULL);
}

static void halt(const simt_worker *worker, const simt_job *job, simt_status status,
                 const char *cause)
{
    char message[2 * SIMT_MESSAGE_BYTES];
    simt_index3 index = worker->block.index;
    if (job->kind == SIMT_JOB_LAUNCH)
        snprintf(message, sizeof message, "kernel '%s', block (%d, %d, %d): %s",
                 job->launch.kernel->site.text, index.x, index.y, index.z, cause);
    else
        snprintf(message, sizeof message, "%s of %zu bytes: %s",
                 job->transfer.source ? "simt_memcpy" : "simt_memset", job->transfer.bytes, cause);
    simt_halt(status, message);
}

static void describe(const simt_worker *worker, char *cause, size_t capacity)
{
    const simt_fault *fault = &worker->fault;
    size_t kibibytes = worker->stack_bytes >> 10;
    size_t larger = worker->stack_bytes * 8;
    if (fault->status == SIMT_ERROR_STACK_OVERFLOW)
        snprintf(cause, capacity,
                 "stack overflow: a warp needs more than its %zu KiB; raise SIMT_STACK_SIZE in the "
                 "environment, for example SIMT_STACK_SIZE=%zuM",
                 kibibytes,
                 ((larger < SIMT_MAX_STACK_BYTES ? larger : SIMT_MAX_STACK_BYTES) - 1) / (1 << 20) +
                     1);
    else if (fault->status == SIMT_ERROR_ILLEGAL_INSTRUCTION)
        snprintf(cause, capacity,
                 "illegal instruction: it reached a trap, or was compiled for another CPU");
    else if (fault->has_address)
        snprintf(cause, capacity, "illegal address 0x%zx; `simt run --check` finds the line",
                 (size_t)fault->address);
    else
        snprintf(cause, capacity,
                 "illegal address, wild or misaligned; `simt run --check` finds the line");
}

void simt_fault_report(simt_worker *worker, const simt_job *job)
{
    if (worker->fault.status == SIMT_OK)
        return;
    char cause[SIMT_MESSAGE_BYTES];
    describe(worker, cause, sizeof cause);
    halt(worker, job, worker->fault.status, cause);
    worker->fault.status = SIMT_OK;
}

void simt_fault_raise(simt_worker *worker, simt_status status, const char *format, ...)
{
    simt_fiber_probe_stack();
    char cause[SIMT_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    halt(worker, worker->job, status, cause);
    simt_worker_abandon(worker);
}

void simt_abi_assert_failed(simt_block *block, const simt_site *site, int thread)
{
    const simt_thread_table *threads = block->threads;
    simt_fault_raise(simt_worker_of(block), SIMT_ERROR_ASSERT,
                     "thread (%d, %d, %d): %s:%d: assertion `%s` failed", threads->x[thread],
                     threads->y[thread], threads->z[thread], site->file, site->line, site->text);
}

void simt_observer_abandon(const simt_block *block, const char *reason)
{
    simt_fault_raise(simt_worker_of((simt_block *)block), SIMT_ERROR_LAUNCH_FAILURE, "%s", reason);
}
