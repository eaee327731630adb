/* The steps that the functions of the host API have in common. `function` is for messages. */
#ifndef SIMT_RUNTIME_HOST_H
#define SIMT_RUNTIME_HOST_H

#include "runtime/error.h"
#include "runtime/queue.h"

/* Takes the queue's lock. Called from a kernel, it does not return: the launch fails. */
void simt_host_enter(const char *function);

/* Releases the lock and returns `status`. */
simt_status simt_host_leave(simt_status status);

/* The rest need the lock. */

/* Replaces NULL by the default stream, and refuses a stream that does not exist. */
simt_status simt_host_find_stream(const char *function, simt_stream **stream);

/* A job on its way into a stream. */
typedef struct simt_submission {
    simt_job *job;
    simt_stream *stream;
    simt_settings settings;
} simt_submission;

/* Starts the pool if need be, finds the stream and creates a job. After SIMT_OK the caller fills
 * the job in and submits it, without releasing the lock. */
simt_status simt_host_prepare(const char *function, simt_stream *stream, simt_job_kind kind,
                              size_t argument_bytes, simt_submission *submission);
void simt_host_submit(const simt_submission *submission);

/* Both return the sticky error, if there is one. */
simt_status simt_host_wait(simt_mark mark);
simt_status simt_host_query(simt_mark mark);

#endif
