/* Block barriers and memory fences. */
#ifndef SIMT_KERNEL_BARRIER_H
#define SIMT_KERNEL_BARRIER_H

#include <simt/kernel/trace.h>

/* Waits until every warp of the block has reached a barrier or exited. */
#define __syncthreads() simt_barrier(SIMT_HERE_(NULL))

/* The same, giving an int: how many threads' predicates are nonzero, whether all are, whether any
 * is. Threads that have exited do not count. */
#define __syncthreads_count(predicate) \
    simt_barrier_count(SIMT_HERE_(NULL), simt_nonzero_bits(SIMT_TRUTH_(predicate)))
#define __syncthreads_and(predicate) \
    (simt_barrier_count(SIMT_HERE_(NULL), ~simt_nonzero_bits(SIMT_TRUTH_(predicate))) == 0)
#define __syncthreads_or(predicate) (__syncthreads_count(predicate) != 0)

/* Order this thread's accesses, as seen from its block or from anywhere. They wait for no thread.
 */
#define __threadfence_block() simt_block_fence(SIMT_HERE_(NULL))
#define __threadfence() simt_device_fence(SIMT_HERE_(NULL))
#define __threadfence_system() __threadfence()

/* The rest of this file is not for use by programs. */

SIMT_INLINE_ void simt_wait_for_block(simt_block *block)
{
    simt_handover handover = simt_abi_barrier(block);
    *handover.slot = handover.context;
}

SIMT_INLINE_ void simt_barrier(const simt_warp *warp, const simt_mask *active,
                               const simt_site *site)
{
    if (!active->bits)
        return;
    simt_trace(warp, active, site, SIMT_TRACE_BARRIER);
    simt_wait_for_block(warp->block);
    simt_trace(warp, active, site, SIMT_TRACE_BARRIER_PASSED);
}

SIMT_INLINE_ int simt_barrier_count(const simt_warp *warp, const simt_mask *active,
                                    const simt_site *site, uint32_t votes)
{
    if (!active->bits)
        return 0;
    int *tally = &warp->block->votes, own = __builtin_popcount(votes & active->bits);
    *tally += own;
    simt_barrier(warp, active, site);
    int count = *tally;
    /* Once all have read the tally each takes its share back, which readies it for the next. */
    simt_wait_for_block(warp->block);
    *tally -= own;
    return count;
}

/* A block runs on one thread of the CPU, so only the compiler could reorder. */
SIMT_INLINE_ void simt_block_fence(const simt_warp *warp, const simt_mask *active,
                                   const simt_site *site)
{
    simt_trace(warp, active, site, SIMT_TRACE_BLOCK_FENCE);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

SIMT_INLINE_ void simt_device_fence(const simt_warp *warp, const simt_mask *active,
                                    const simt_site *site)
{
    simt_trace(warp, active, site, SIMT_TRACE_DEVICE_FENCE);
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

#endif
