/* Turns what goes wrong inside a kernel into the sticky error. */
#ifndef SIMT_RUNTIME_FAULT_H
#define SIMT_RUNTIME_FAULT_H

#include "runtime/job.h"

#include <signal.h>

enum { SIMT_SIGNAL_STACK_BYTES = 256 << 10 };

struct simt_worker;

/* A worker's part. The signal handler only takes notes, for the worker to word them later. */
typedef struct simt_fault {
    simt_status status; /* SIMT_OK if there is nothing to report. */
    bool has_address;
    const void *address;
    stack_t previous_stack;
} simt_fault;

/* Bracket the pool's life. Signals that no kernel caused go on to the earlier handlers. */
void simt_fault_install_handlers(void);
void simt_fault_remove_handlers(void);

/* The signals that a worker blocks: those meant for the program. */
void simt_fault_foreign_signals(sigset_t *signals);

/* Bracket a worker thread's life. `stack` has SIMT_SIGNAL_STACK_BYTES. */
void simt_fault_use_stack(simt_fault *fault, char *stack);
void simt_fault_restore_stack(const simt_fault *fault);

/* Halts the runtime, if a signal is why the worker abandoned `job`. */
void simt_fault_report(struct simt_worker *worker, const simt_job *job);

/* From inside a block: halts the runtime and abandons the block. The message gains the names of
 * the kernel and the block. */
__attribute__((noreturn, format(printf, 3, 4))) void
simt_fault_raise(struct simt_worker *worker, simt_status status, const char *format, ...);

#endif
