/* Runs blocks on a worker, and switches between their warps. */
#ifndef SIMT_RUNTIME_BLOCK_H
#define SIMT_RUNTIME_BLOCK_H

#include "runtime/worker.h"

/* Sets what all blocks of the worker's job have in common. */
void simt_block_configure(simt_worker *worker);

/* On fiber 0: runs consecutive blocks, each to its end. */
void simt_block_run_batch(simt_worker *worker, simt_batch batch);

/* The life of every other fiber: it runs warps that are left when the earlier fibers have stopped.
 */
__attribute__((noreturn)) void simt_block_serve_warps(simt_worker *worker);

#endif
