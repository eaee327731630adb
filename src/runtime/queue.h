/* CUDA's ordering of streams: decides when each job may start. Callers hold the queue's lock. */
#ifndef SIMT_RUNTIME_QUEUE_H
#define SIMT_RUNTIME_QUEUE_H

#include "runtime/job.h"

/* A host thread that gets this far ahead of a stream waits for half of it. */
enum { SIMT_MAX_QUEUED_JOBS = 16384 };

struct simt_stream {
    bool blocking;
    bool destroyed; /* The queue frees it with its last job. */
    simt_job *first, *last;
    int length;
    simt_stream *next_busy;
};

/* What the public API calls NULL. */
extern simt_stream simt_default_stream;

/* Takes the job over; it may be finished and freed by the time this returns. Releases the lock
 * while the stream is too long. */
void simt_queue_push(simt_stream *stream, simt_job *job);

/* Frees a job whose units have all run, and starts what waited for it. */
void simt_queue_retire(simt_job *job);

/* Marks the work queued so far. */
simt_mark simt_queue_mark(const simt_stream *stream);

bool simt_queue_reached(simt_mark mark);

/* Releases the lock until the mark is reached. */
void simt_queue_wait(simt_mark mark);

bool simt_queue_is_empty(void);

/* For the child of a fork: drops every job, unseen by observers. */
void simt_queue_reset(void);

#endif
