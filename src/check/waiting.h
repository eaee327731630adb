/* Warps that wait in a loop: for a flag, which is no race, or for a lock that they hold. */
#ifndef SIMT_CHECK_WAITING_H
#define SIMT_CHECK_WAITING_H

#include "check/state.h"

/* After a volatile load has been checked, and then for each event while the watch is not idle. */
void simt_poll_begin(simt_poll_watch *watch, const simt_trace_event *load, uint32_t lanes);
void simt_poll_follow(simt_poll_watch *watch, const simt_trace_event *event);

/* After an atomic has been checked. Abandons the launch if lanes wait for a lock that another lane
 * of their warp can only release once they have stopped waiting. */
void simt_spin_watch(simt_checked_block *block, const simt_trace_event *atomic, uint32_t lanes);

#endif
