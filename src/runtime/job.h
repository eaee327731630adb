/* One entry of a stream. */
#ifndef SIMT_RUNTIME_JOB_H
#define SIMT_RUNTIME_JOB_H

#include "runtime/notify.h"
#include "runtime/schedule.h"

enum { SIMT_TRANSFER_UNIT_BYTES = 1 << 20 };

/* The jobs that were queued before a moment. `stream` narrows them to its own, or for the default
 * stream to those of all blocking streams. It is only compared, so it may be long destroyed. */
typedef struct simt_mark {
    const simt_stream *stream; /* NULL for every stream. */
    uint64_t serial;
} simt_mark;

typedef enum simt_job_kind {
    SIMT_JOB_LAUNCH,
    SIMT_JOB_TRANSFER,
    SIMT_JOB_RECORD,
    SIMT_JOB_WAIT,
} simt_job_kind;

typedef struct simt_job {
    simt_job_kind kind;
    uint64_t units; /* 0 if it needs no worker. */
    union {
        struct {
            const simt_kernel *kernel;
            simt_launch_config config;
        } launch;
        struct {
            char *destination;
            const char *source; /* NULL for a fill. */
            size_t bytes;
            int byte;
        } transfer;
        uint64_t *completion_time; /* Of a record. NULL once its event has moved on. */
        simt_mark awaited;
    };
    simt_audience audience;
    bool has_usual_size;

    /* The queue's. */
    uint64_t serial;
    simt_stream *stream;
    struct simt_job *next;
    bool started;

    /* The dispatcher's. Running workers read `visitors` without the lock. */
    struct simt_job *next_offered;
    bool offered;
    atomic_int visitors;

    simt_dealer dealer;
    _Alignas(SIMT_CACHE_LINE) unsigned char arguments[];
} simt_job;

/* Callers of all these hold the queue's lock. */

/* Returns a cleared job, or NULL after setting the last error. */
simt_job *simt_job_create(simt_job_kind kind, size_t argument_bytes);
void simt_job_destroy(simt_job *job);

/* Called in this order, whether or not the job gets to run. */
void simt_job_queued(simt_job *job, const simt_settings *settings);
void simt_job_begin(const simt_job *job);
void simt_job_end(const simt_job *job);

#endif
