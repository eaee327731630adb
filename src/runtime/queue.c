#include "runtime/queue.h"

#include "runtime/dispatch.h"
#include "runtime/error.h"
#include "runtime/lock.h"

#include <stdlib.h>

/* Lives on the stack of a host thread. Whoever retires a job tests the mark, so that a thread
 * behind a long queue wakes only once. */
typedef struct waiter {
    simt_mark mark;
    simt_flag released;
    pthread_cond_t wake;
    struct waiter *next;
} waiter;

simt_stream simt_default_stream = {.blocking = true};

static uint64_t next_serial;
static simt_stream *busy_streams; /* Those with a job, in the order in which they got one. */
static waiter *waiters;

simt_mark simt_queue_mark(const simt_stream *stream)
{
    return (simt_mark){stream, next_serial};
}

static bool covers(simt_mark mark, const simt_stream *stream)
{
    return !mark.stream || mark.stream == stream ||
           (mark.stream == &simt_default_stream && stream->blocking);
}

bool simt_queue_reached(simt_mark mark)
{
    for (const simt_stream *stream = busy_streams; stream; stream = stream->next_busy)
        if (stream->first->serial < mark.serial && covers(mark, stream))
            return false;
    return true;
}

bool simt_queue_is_empty(void)
{
    return !busy_streams;
}

/* For the first job of its stream. */
static bool may_start(const simt_job *job)
{
    if (job->kind == SIMT_JOB_WAIT && !simt_queue_reached(job->awaited))
        return false;
    if (job->stream == &simt_default_stream)
        return simt_queue_reached((simt_mark){job->stream, job->serial});
    const simt_job *rival = simt_default_stream.first;
    return !job->stream->blocking || !rival || rival->serial > job->serial;
}

/* Returns the link that points to `stream`, or the last link for NULL. */
static simt_stream **find_link(const simt_stream *stream)
{
    simt_stream **link = &busy_streams;
    while (*link != stream)
        link = &(*link)->next_busy;
    return link;
}

static void pop(simt_stream *stream)
{
    simt_job *job = stream->first;
    stream->first = job->next;
    stream->length--;
    simt_job_destroy(job);
    if (stream->first)
        return;
    *find_link(stream) = stream->next_busy;
    stream->next_busy = NULL;
    if (stream->destroyed)
        free(stream);
}

/* Starts every job that may start. Returns early with one that needs no worker. */
static simt_job *start_jobs(void)
{
    for (simt_stream *stream = busy_streams; stream; stream = stream->next_busy) {
        simt_job *job = stream->first;
        if (job->started || !may_start(job))
            continue;
        job->started = true;
        simt_job_begin(job);
        if (job->units == 0 || simt_halted())
            return job;
        simt_dispatch_offer(job);
    }
    return NULL;
}

static void release_waiters(void)
{
    for (waiter **link = &waiters; *link;) {
        waiter *candidate = *link;
        if (!simt_queue_reached(candidate->mark)) {
            link = &candidate->next;
            continue;
        }
        *link = candidate->next;
        simt_flag_raise(&candidate->released, 1);
        pthread_cond_signal(&candidate->wake);
    }
}

void simt_queue_retire(simt_job *job)
{
    for (; job; job = start_jobs()) {
        simt_job_end(job);
        pop(job->stream);
    }
    release_waiters();
}

void simt_queue_wait(simt_mark mark)
{
    if (simt_queue_reached(mark))
        return;
    waiter self = {.mark = mark, .wake = PTHREAD_COND_INITIALIZER, .next = waiters};
    waiters = &self;
    simt_spin_on(&self.released);
    /* A thread cancelled here would leave its waiter in the list, and the lock held. */
    int cancellation;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    while (!self.released.value)
        pthread_cond_wait(&self.wake, &simt_queue_mutex);
    pthread_setcancelstate(cancellation, &cancellation);
    pthread_cond_destroy(&self.wake);
} /* NOLINT(clang-analyzer-core.StackAddressEscape): a released waiter is out of the list. */

static void wait_for_half(const simt_stream *stream)
{
    const simt_job *middle = stream->first;
    for (int i = 0; i < stream->length / 2; i++)
        middle = middle->next;
    simt_queue_wait((simt_mark){stream, middle->serial});
}

void simt_queue_push(simt_stream *stream, simt_job *job)
{
    job->serial = next_serial++;
    job->stream = stream;
    stream->length++;
    if (stream->first) {
        stream->last = stream->last->next = job;
        if (stream->length > SIMT_MAX_QUEUED_JOBS)
            wait_for_half(stream);
        return;
    }
    stream->first = stream->last = job;
    *find_link(NULL) = stream;
    simt_job *finished = start_jobs();
    if (finished)
        simt_queue_retire(finished);
}

void simt_queue_reset(void)
{
    while (busy_streams)
        pop(busy_streams); /* NOLINT(clang-analyzer-unix.Malloc): it unlinks what it frees. */
    waiters = NULL;
}
