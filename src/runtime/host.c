#include "runtime/host.h"

#include "runtime/lock.h"
#include "runtime/pool.h"
#include "runtime/process.h"
#include "runtime/registry.h"
#include "runtime/worker.h"

void simt_host_enter(const char *function)
{
    simt_worker *worker = simt_worker_current();
    if (worker && worker->job)
        simt_fault_raise(worker, SIMT_ERROR_NOT_PERMITTED, "only the host may call %s", function);
    simt_lock(&simt_queue_mutex);
}

simt_status simt_host_leave(simt_status status)
{
    simt_unlock(&simt_queue_mutex);
    return status;
}

simt_status simt_host_find_stream(const char *function, simt_stream **stream)
{
    if (!*stream)
        *stream = &simt_default_stream;
    else if (!simt_registry_has(SIMT_OBJECT_STREAM, *stream))
        return simt_fail(SIMT_ERROR_INVALID_HANDLE, "%s: %p is not a stream, or was destroyed",
                         function, (void *)*stream);
    return SIMT_OK;
}

simt_status simt_host_prepare(const char *function, simt_stream *stream, simt_job_kind kind,
                              size_t argument_bytes, simt_submission *submission)
{
    simt_pool_settle();
    simt_status status = simt_fail_if_halted();
    if (status == SIMT_OK)
        status = simt_host_find_stream(function, &stream);
    if (status == SIMT_OK)
        status = simt_pool_start(&submission->settings);
    if (status != SIMT_OK)
        return status;
    submission->stream = stream;
    submission->job = simt_job_create(kind, argument_bytes);
    return submission->job ? SIMT_OK : SIMT_ERROR_OUT_OF_MEMORY;
}

void simt_host_submit(const simt_submission *submission)
{
    simt_process_note_work();
    simt_job_queued(submission->job, &submission->settings);
    simt_queue_push(submission->stream, submission->job);
}

simt_status simt_host_wait(simt_mark mark)
{
    /* What is still running at exit may never end. */
    if (simt_sticky_status != SIMT_ERROR_EXITING)
        simt_queue_wait(mark);
    return simt_fail_if_halted();
}

simt_status simt_host_query(simt_mark mark)
{
    return simt_queue_reached(mark) ? simt_fail_if_halted() : SIMT_ERROR_NOT_READY;
}
