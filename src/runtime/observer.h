/* How a tool watches the runtime, which knows no tool by name. */
#ifndef SIMT_RUNTIME_OBSERVER_H
#define SIMT_RUNTIME_OBSERVER_H

#include <simt/trace.h>

enum { SIMT_MAX_WORKERS = 1024, SIMT_MAX_OBSERVERS = 4, SIMT_MAX_GUARD_BYTES = 4096 };

typedef struct simt_launch_info {
    uint64_t serial; /* Counts accepted launches, from 0. */
    const simt_kernel *kernel;
    simt_launch_config config;
    int workers;
} simt_launch_info;

/* Any callback may be NULL. `state` is what this observer's launch_queued returned.
 *
 * `launch_queued`, `launch_begin`, `launch_end`, `allocated` and `freeing` run one at a time, under
 * the queue's lock. Of the host API, callbacks may use only simt_get_device_properties,
 * simt_kernel_static_shared_bytes and simt_status_name. */
typedef struct simt_observer {
    /* Unused bytes to leave around every buffer and SHARED array, up to SIMT_MAX_GUARD_BYTES. */
    size_t guard_bytes;

    /* On the host thread that launches. */
    void *(*launch_queued)(const simt_launch_info *launch);
    /* In place of that, if the launch's configuration is invalid. */
    void (*launch_refused)(const simt_kernel *kernel, const char *reason);
    /* Before its first block and after its last, also when it failed or was skipped. */
    void (*launch_begin)(void *state);
    void (*launch_end)(void *state, simt_status status);

    /* On worker number `worker`, which runs one block at a time. A block that faults ends too. */
    void (*block_begin)(void *state, int worker, const simt_block *block);
    void (*block_end)(void *state, int worker, const simt_block *block);
    /* Returns the lanes that may go ahead. */
    uint32_t (*kernel_event)(void *state, int worker, const simt_block *block,
                             const simt_trace_event *event);

    /* On the host thread that calls simt_malloc or simt_free. */
    void (*allocated)(void *address, size_t bytes);
    /* Also for an address that is no live buffer. Returns false to keep the memory allocated. */
    bool (*freeing)(void *address);
    /* Before a queued copy or fill runs, under the queue's lock. A fill has no source. */
    void (*copying)(void *destination, const void *source, size_t bytes);

    /* As the process exits, once the pool has stopped. */
    void (*exiting)(void);
} simt_observer;

/* Call before the first launch or allocation, for at most SIMT_MAX_OBSERVERS. Repeats do nothing.
 * `observer` must outlive the runtime. */
void simt_observer_attach(const simt_observer *observer);

/* Releases a buffer that `freeing` kept. Callbacks may call it. */
void simt_observer_release(void *address);

/* From kernel_event, with no lock held: fails the launch with SIMT_ERROR_LAUNCH_FAILURE. */
__attribute__((noreturn)) void simt_observer_abandon(const simt_block *block, const char *reason);

#endif
