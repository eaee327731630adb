/* The runtime's side of observer.h: each function calls one callback of every observer. */
#ifndef SIMT_RUNTIME_NOTIFY_H
#define SIMT_RUNTIME_NOTIFY_H

#include "runtime/observer.h"

/* The observers of one launch. */
typedef struct simt_audience {
    int count;
    void *states[SIMT_MAX_OBSERVERS];
} simt_audience;

/* The largest guard that an observer asks for, rounded up to keep buffers aligned. */
size_t simt_notify_guard_bytes(void);

simt_audience simt_notify_launch_queued(const simt_launch_info *launch);
void simt_notify_launch_refused(const simt_kernel *kernel, const char *reason);
void simt_notify_launch_begin(const simt_audience *audience);
void simt_notify_launch_end(const simt_audience *audience, simt_status status);
void simt_notify_block_begin(const simt_audience *audience, int worker, const simt_block *block);
void simt_notify_block_end(const simt_audience *audience, int worker, const simt_block *block);
uint32_t simt_notify_kernel_event(const simt_audience *audience, int worker,
                                  const simt_block *block, const simt_trace_event *event);
void simt_notify_allocated(void *address, size_t bytes);
bool simt_notify_freeing(void *address);
void simt_notify_copying(void *destination, const void *source, size_t bytes);
void simt_notify_exiting(void);

#endif
