#include "runtime/notify.h"

#include "runtime/lock.h"
#include "runtime/registry.h"

/* Only ever appended to, under the queue's lock. */
static const simt_observer *observers[SIMT_MAX_OBSERVERS];
static atomic_int observer_count;

void simt_observer_attach(const simt_observer *observer)
{
    simt_lock(&simt_queue_mutex);
    int slot = 0;
    while (slot < observer_count && observers[slot] != observer)
        slot++;
    if (slot == observer_count && slot < SIMT_MAX_OBSERVERS) {
        observers[slot] = observer;
        observer_count++;
    }
    simt_unlock(&simt_queue_mutex);
}

size_t simt_notify_guard_bytes(void)
{
    size_t bytes = 0;
    for (int i = 0; i < observer_count; i++)
        while (bytes < observers[i]->guard_bytes && bytes < SIMT_MAX_GUARD_BYTES)
            bytes += SIMT_BUFFER_ALIGNMENT;
    return bytes;
}

simt_audience simt_notify_launch_queued(const simt_launch_info *launch)
{
    simt_audience audience = {.count = observer_count};
    for (int i = 0; i < audience.count; i++)
        if (observers[i]->launch_queued)
            audience.states[i] = observers[i]->launch_queued(launch);
    return audience;
}

void simt_notify_launch_refused(const simt_kernel *kernel, const char *reason)
{
    for (int i = 0; i < observer_count; i++)
        if (observers[i]->launch_refused)
            observers[i]->launch_refused(kernel, reason);
}

void simt_notify_launch_begin(const simt_audience *audience)
{
    for (int i = 0; i < audience->count; i++)
        if (observers[i]->launch_begin)
            observers[i]->launch_begin(audience->states[i]);
}

void simt_notify_launch_end(const simt_audience *audience, simt_status status)
{
    for (int i = 0; i < audience->count; i++)
        if (observers[i]->launch_end)
            observers[i]->launch_end(audience->states[i], status);
}

void simt_notify_block_begin(const simt_audience *audience, int worker, const simt_block *block)
{
    for (int i = 0; i < audience->count; i++)
        if (observers[i]->block_begin)
            observers[i]->block_begin(audience->states[i], worker, block);
}

void simt_notify_block_end(const simt_audience *audience, int worker, const simt_block *block)
{
    for (int i = 0; i < audience->count; i++)
        if (observers[i]->block_end)
            observers[i]->block_end(audience->states[i], worker, block);
}

uint32_t simt_notify_kernel_event(const simt_audience *audience, int worker,
                                  const simt_block *block, const simt_trace_event *event)
{
    uint32_t allowed = event->active;
    for (int i = 0; i < audience->count; i++)
        if (observers[i]->kernel_event)
            allowed &= observers[i]->kernel_event(audience->states[i], worker, block, event);
    return allowed;
}

void simt_notify_allocated(void *address, size_t bytes)
{
    for (int i = 0; i < observer_count; i++)
        if (observers[i]->allocated)
            observers[i]->allocated(address, bytes);
}

bool simt_notify_freeing(void *address)
{
    bool release = true;
    for (int i = 0; i < observer_count; i++)
        if (observers[i]->freeing && !observers[i]->freeing(address))
            release = false;
    return release;
}

void simt_notify_copying(void *destination, const void *source, size_t bytes)
{
    for (int i = 0; i < observer_count; i++)
        if (observers[i]->copying)
            observers[i]->copying(destination, source, bytes);
}

void simt_notify_exiting(void)
{
    for (int i = 0; i < observer_count; i++)
        if (observers[i]->exiting)
            observers[i]->exiting();
}
