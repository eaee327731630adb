/* Happens-before within a launch. Barriers and __syncwarp are times on the block's clock. Fences
 * and flags carry vector clocks, with an entry for each warp that has published anything. */
#ifndef SIMT_CHECK_ORDER_H
#define SIMT_CHECK_ORDER_H

#include "check/shadow.h"
#include "check/state.h"

void simt_order_barrier(simt_checked_block *block);
void simt_order_syncwarp(simt_checked_block *block, int warp_number, uint32_t lanes);
void simt_order_fence(simt_checked_block *block, int warp_number, simt_scope scope);

/* Before an atomic or a volatile store: publishes what the warp has fenced. */
void simt_order_release(simt_checked_block *block, const simt_trace_event *event, uint32_t lanes);

/* An event precedes its access, and another worker may set the flag in between. So an atomic or a
 * volatile load is only noted, and acquires at the warp's next event. */
void simt_order_note_read(simt_checked_warp *warp, const simt_trace_event *event, uint32_t lanes);
void simt_order_acquire(simt_checked_block *block, simt_checked_warp *warp);

void simt_order_end_block(simt_checked_block *block);

bool simt_clock_covers(const simt_clock *clock, const simt_footprint *footprint);

/* Whether any flag of the launch has published the access. */
bool simt_order_is_published(simt_checked_launch *launch, const simt_footprint *footprint);

/* Those of the `earlier` lanes whose access at `time` some of the `later` lanes is not ordered
 * after, by a partial __syncwarp or by being the same lane. */
uint32_t simt_order_unsynced_lanes(const simt_checked_warp *warp, uint32_t earlier, uint32_t time,
                                   uint32_t later);

#endif
