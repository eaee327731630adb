/* All that one worker thread owns. Nothing in it grows with the size of a grid. */
#ifndef SIMT_RUNTIME_WORKER_H
#define SIMT_RUNTIME_WORKER_H

#include "runtime/fault.h"
#include "runtime/fiber.h"
#include "runtime/job.h"

#include <pthread.h>

/* Which fibers of the resident block can go on. Bit n stands for fiber n. */
typedef struct simt_warps {
    uint32_t runnable; /* Suspended, but not at the barrier. */
    uint32_t waiting;  /* At the barrier. */
    int fibers_used;
    unsigned yields;
    void *unused_context;
    uint64_t polling_since;
} simt_warps;

typedef struct simt_worker {
    simt_block block; /* First, so that a kernel's pointer to it is a pointer to the worker. */
    simt_warps warps;
    simt_fibers fibers;

    simt_job *job; /* NULL between visits, when a fault is not a kernel's. */
    bool drained;  /* The visit ended because the job has nothing more to run. */
    bool abandoned;
    bool in_observed_block;
    simt_fault fault;

    int number;
    bool is_bound; /* To the core with its number. */
    pthread_t thread;
    size_t stack_bytes;
    char *mapping; /* Holds the arena and the signal stack. */
    char *signal_stack;
    char *print_buffer;
    size_t print_capacity;
    simt_thread_table threads; /* Matches block.dim. */
} simt_worker;

static inline simt_worker *simt_worker_of(simt_block *block)
{
    return (simt_worker *)block;
}

/* NULL on a host thread. Safe in a signal handler. */
simt_worker *simt_worker_current(void);

/* Returns NULL after setting the last error. */
simt_worker *simt_worker_create(int number, size_t stack_bytes);
void simt_worker_destroy(simt_worker *worker);

/* The first and last calls of the worker's thread. */
void simt_worker_enter(simt_worker *worker);
void simt_worker_exit(simt_worker *worker);

/* Runs batches of a job. Returns true if none is left, and false if another job needs it more. */
bool simt_worker_visit(simt_worker *worker, simt_job *job);

/* From inside a block: gives the block and the visit up. The runtime is halted, or will be by the
 * worker's `fault`. */
__attribute__((noreturn)) void simt_worker_abandon(simt_worker *worker);

#endif
