/* Checks of loads, stores and atomics. */
#ifndef SIMT_CHECK_ACCESS_H
#define SIMT_CHECK_ACCESS_H

#include "check/shadow.h"
#include "check/state.h"

/* One memory event while it is being checked. */
typedef struct simt_access {
    simt_checked_block *block;
    simt_checked_warp *warp;
    const simt_trace_event *event;
    const simt_region *region;
    simt_access_kind kind;
    uint32_t time;
} simt_access;

/* Returns the lanes that the kernel has yet to access memory with. */
uint32_t simt_check_access(simt_checked_block *block, const simt_trace_event *event);

#endif
