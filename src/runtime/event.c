#include "runtime/host.h"
#include "runtime/registry.h"

#include <stdlib.h>

struct simt_event {
    simt_mark mark;   /* Ends with the latest record. All zero, and so reached, before the first. */
    simt_job *record; /* Dangles once the mark is reached. */
    uint64_t time;
};

static simt_status check_event(const char *function, const simt_event *event)
{
    if (simt_registry_has(SIMT_OBJECT_EVENT, event))
        return SIMT_OK;
    return simt_fail(SIMT_ERROR_INVALID_HANDLE, "%s: %p is not an event, or was destroyed",
                     function, (const void *)event);
}

/* A pending record stays in its stream, for whoever waits on it. */
static void disown_record(simt_event *event)
{
    if (!simt_queue_reached(event->mark))
        event->record->completion_time = NULL;
}

simt_status simt_event_create(simt_event **event)
{
    if (!event)
        return simt_fail_null(__func__, "event");
    simt_host_enter(__func__);
    *event = simt_registry_allocate(__func__, SIMT_OBJECT_EVENT, sizeof **event, 0);
    if (!*event)
        return simt_host_leave(SIMT_ERROR_OUT_OF_MEMORY);
    **event = (simt_event){.record = NULL};
    return simt_host_leave(SIMT_OK);
}

simt_status simt_event_destroy(simt_event *event)
{
    simt_host_enter(__func__);
    simt_status status = check_event(__func__, event);
    if (status == SIMT_OK) {
        disown_record(event);
        simt_registry_remove(event);
        free(event);
    }
    return simt_host_leave(status);
}

static simt_status queue_job(const char *function, simt_job_kind kind, simt_event *event,
                             simt_stream *stream)
{
    simt_submission submission;
    simt_status status = simt_host_prepare(function, stream, kind, 0, &submission);
    if (status != SIMT_OK)
        return status;
    simt_job *job = submission.job;
    /* Only now, since preparing may have released the lock. */
    status = check_event(function, event);
    if (status != SIMT_OK) {
        simt_job_destroy(job);
        return status;
    }
    if (kind == SIMT_JOB_WAIT) {
        job->awaited = event->mark;
    } else {
        disown_record(event);
        event->mark = simt_queue_mark(submission.stream);
        event->mark.serial++;
        event->record = job;
        job->completion_time = &event->time;
    }
    simt_host_submit(&submission);
    return SIMT_OK;
}

simt_status simt_event_record(simt_event *event, simt_stream *stream)
{
    simt_host_enter(__func__);
    return simt_host_leave(queue_job(__func__, SIMT_JOB_RECORD, event, stream));
}

simt_status simt_stream_wait_event(simt_stream *stream, simt_event *event)
{
    simt_host_enter(__func__);
    return simt_host_leave(queue_job(__func__, SIMT_JOB_WAIT, event, stream));
}

static simt_status ask(const char *function, const simt_event *event, simt_status (*how)(simt_mark))
{
    simt_host_enter(function);
    simt_status status = check_event(function, event);
    return simt_host_leave(status == SIMT_OK ? how(event->mark) : status);
}

simt_status simt_event_synchronize(simt_event *event)
{
    return ask(__func__, event, simt_host_wait);
}

simt_status simt_event_query(simt_event *event)
{
    return ask(__func__, event, simt_host_query);
}

static simt_status check_recorded(const char *function, const char *name, const simt_event *event)
{
    simt_status status = check_event(function, event);
    if (status == SIMT_OK && !event->mark.stream)
        return simt_fail(SIMT_ERROR_INVALID_HANDLE, "%s: the %s event was never recorded", function,
                         name);
    return status;
}

simt_status simt_event_elapsed_time(float *milliseconds, simt_event *start, simt_event *end)
{
    if (!milliseconds)
        return simt_fail_null(__func__, "milliseconds");
    simt_host_enter(__func__);
    simt_status status = check_recorded(__func__, "start", start);
    if (status == SIMT_OK)
        status = check_recorded(__func__, "end", end);
    if (status == SIMT_OK)
        status = simt_host_query(start->mark);
    if (status == SIMT_OK)
        status = simt_host_query(end->mark);
    if (status == SIMT_OK)
        *milliseconds = (float)((double)(int64_t)(end->time - start->time) / 1e6);
    return simt_host_leave(status);
}
