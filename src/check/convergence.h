/* Whether the threads that must meet do: a block's at a barrier, a mask's at a warp operation. */
#ifndef SIMT_CHECK_CONVERGENCE_H
#define SIMT_CHECK_CONVERGENCE_H

#include "check/state.h"

void simt_check_barrier_reached(simt_checked_block *block, const simt_trace_event *event);
void simt_check_barrier_passed(simt_checked_block *block, const simt_trace_event *event);

/* For a shuffle, a vote or __syncwarp. */
void simt_check_mask(const simt_checked_block *block, const simt_trace_event *event);

#endif
