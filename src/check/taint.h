/* Values shuffled from lanes that take no part. Fetching one is harmless and usual; storing what
 * was computed from one is a bug.
 *
 * The checker cannot see arithmetic. So it gives such a lane a conspicuous value, works out what
 * each later step of a reduction or scan could make of it, and looks for those in stores. */
#ifndef SIMT_CHECK_TAINT_H
#define SIMT_CHECK_TAINT_H

#include "check/state.h"

void simt_taint_shuffle(simt_checked_block *block, const simt_trace_event *event);

/* For a store or an atomic of a warp that has undefined values. */
void simt_taint_check_store(const simt_checked_block *block, const simt_trace_event *event);

#endif
