#include "runtime/job.h"

#include "runtime/error.h"
#include "runtime/platform.h"

#include <stdlib.h>
#include <string.h>

/* Finished jobs are reused, because an aligned allocation costs as much as the rest of a launch. */
enum { USUAL_ARGUMENT_BYTES = 128, MAX_SPARE_JOBS = 256 };

static simt_job *spare_jobs[MAX_SPARE_JOBS];
static int spare_count;

simt_job *simt_job_create(simt_job_kind kind, size_t argument_bytes)
{
    bool usual = argument_bytes <= USUAL_ARGUMENT_BYTES;
    size_t bytes = sizeof(simt_job) + (usual ? USUAL_ARGUMENT_BYTES : argument_bytes);
    void *memory;
    if (usual && spare_count > 0) {
        memory = spare_jobs[--spare_count];
    } else if (posix_memalign(&memory, _Alignof(simt_job), bytes) != 0) {
        simt_fail(SIMT_ERROR_OUT_OF_MEMORY, "cannot allocate %zu bytes to queue work", bytes);
        return NULL;
    }
    simt_job *job = memset(memory, 0, sizeof *job);
    job->kind = kind;
    job->has_usual_size = usual;
    return job;
}

void simt_job_destroy(simt_job *job)
{
    if (job->has_usual_size && spare_count < MAX_SPARE_JOBS)
        spare_jobs[spare_count++] = job;
    else
        free(job);
}

void simt_job_queued(simt_job *job, const simt_settings *settings)
{
    static uint64_t launches;
    if (job->units > 0)
        simt_dealer_init(&job->dealer, job->units, settings);
    if (job->kind == SIMT_JOB_LAUNCH) {
        simt_launch_info info = {launches++, job->launch.kernel, job->launch.config,
                                 settings->workers};
        job->audience = simt_notify_launch_queued(&info);
    }
}

void simt_job_begin(const simt_job *job)
{
    simt_notify_launch_begin(&job->audience);
    if (job->kind == SIMT_JOB_TRANSFER && !simt_halted())
        simt_notify_copying(job->transfer.destination, job->transfer.source, job->transfer.bytes);
}

void simt_job_end(const simt_job *job)
{
    simt_notify_launch_end(&job->audience, simt_sticky_status);
    if (job->kind == SIMT_JOB_RECORD && job->completion_time)
        *job->completion_time = simt_platform_nanoseconds();
}
