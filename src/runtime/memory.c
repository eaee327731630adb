#include "runtime/host.h"
#include "runtime/platform.h"
#include "runtime/registry.h"

#include <stdlib.h>

typedef struct transfer {
    const char *function;
    void *destination;
    const void *source;
    bool is_fill;
    int byte;
    size_t bytes;
} transfer;

/* The guard of every buffer. The first allocation fixes it, under the queue's lock. */
static size_t margin = SIZE_MAX;

void simt_observer_release(void *address)
{
    free((char *)address - margin);
}

void *simt_malloc(size_t bytes)
{
    simt_host_enter(__func__);
    if (margin == SIZE_MAX)
        margin = simt_notify_guard_bytes();
    void *memory = simt_registry_allocate(__func__, SIMT_OBJECT_BUFFER, bytes, margin);
    if (memory) {
        simt_platform_prefer_huge_pages(memory, bytes);
        simt_notify_allocated(memory, bytes);
    }
    simt_host_leave(SIMT_OK);
    return memory;
}

simt_status simt_free(void *memory)
{
    if (!memory)
        return SIMT_OK;
    simt_host_enter(__func__);
    simt_status status = simt_host_wait(simt_queue_mark(NULL));
    /* At exit, a block that would not end may still be using the memory. */
    bool release = simt_notify_freeing(memory) && (status == SIMT_OK || simt_queue_is_empty());
    if (!simt_registry_has(SIMT_OBJECT_BUFFER, memory))
        return simt_host_leave(simt_fail(SIMT_ERROR_INVALID_VALUE,
                                         "%s: %p is not from simt_malloc, or was freed already",
                                         __func__, memory));
    simt_registry_remove(memory);
    simt_host_leave(status);
    if (release)
        simt_observer_release(memory);
    return status;
}

static simt_status check_range(const transfer *request, const char *name, const void *start)
{
    if (!start)
        return simt_fail_null(request->function, name);
    if (request->bytes > PTRDIFF_MAX)
        return simt_fail(SIMT_ERROR_INVALID_VALUE, "%s: the size is negative: %td",
                         request->function, (ptrdiff_t)request->bytes);
    const simt_object *buffer = simt_registry_find(start);
    if (!buffer)
        return SIMT_OK;
    size_t offset = (uintptr_t)start - buffer->address;
    if (request->bytes > buffer->bytes - offset)
        return simt_fail(SIMT_ERROR_INVALID_VALUE,
                         "%s: %zu bytes at offset %zu overrun the %s, a buffer of %zu bytes",
                         request->function, request->bytes, offset, name, buffer->bytes);
    return SIMT_OK;
}

static simt_status check_transfer(const transfer *request)
{
    simt_status status = check_range(request, "destination", request->destination);
    if (status != SIMT_OK || request->is_fill)
        return status;
    uintptr_t to = (uintptr_t)request->destination;
    uintptr_t from = (uintptr_t)request->source;
    status = check_range(request, "source", request->source);
    if (status == SIMT_OK && (to > from ? to - from : from - to) < request->bytes)
        return simt_fail(SIMT_ERROR_INVALID_VALUE, "%s: the %zu bytes at %p and at %p overlap",
                         request->function, request->bytes, request->destination, request->source);
    return status;
}

static simt_status queue_transfer(const transfer *request, simt_stream *stream)
{
    if (request->bytes == 0)
        return simt_host_find_stream(request->function, &stream);
    simt_submission submission;
    simt_status status = check_transfer(request);
    if (status == SIMT_OK)
        status = simt_host_prepare(request->function, stream, SIMT_JOB_TRANSFER, 0, &submission);
    if (status != SIMT_OK)
        return status;
    simt_job *job = submission.job;
    job->units = (request->bytes - 1) / SIMT_TRANSFER_UNIT_BYTES + 1;
    job->transfer.destination = request->destination;
    job->transfer.source = request->source;
    job->transfer.bytes = request->bytes;
    job->transfer.byte = request->byte;
    simt_host_submit(&submission);
    return SIMT_OK;
}

static simt_status start_transfer(transfer request, simt_stream *stream)
{
    simt_host_enter(request.function);
    return simt_host_leave(queue_transfer(&request, stream));
}

static simt_status finish_transfer(transfer request)
{
    simt_host_enter(request.function);
    simt_status status = queue_transfer(&request, NULL);
    if (status == SIMT_OK)
        status = simt_host_wait(simt_queue_mark(&simt_default_stream));
    return simt_host_leave(status);
}

simt_status simt_memcpy(void *destination, const void *source, size_t bytes)
{
    return finish_transfer((transfer){__func__, destination, source, false, 0, bytes});
}

simt_status simt_memset(void *destination, int byte, size_t bytes)
{
    return finish_transfer((transfer){__func__, destination, NULL, true, byte, bytes});
}

simt_status simt_memcpy_async(void *destination, const void *source, size_t bytes,
                              simt_stream *stream)
{
    return start_transfer((transfer){__func__, destination, source, false, 0, bytes}, stream);
}

simt_status simt_memset_async(void *destination, int byte, size_t bytes, simt_stream *stream)
{
    return start_transfer((transfer){__func__, destination, NULL, true, byte, bytes}, stream);
}
