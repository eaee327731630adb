#include "runtime/launch.h"

#include "runtime/host.h"
#include "runtime/notify.h"
#include "runtime/shared.h"

#include <string.h>

const simt_dim simt_max_block_dim = {1024, 1024, 64};
const simt_dim simt_max_grid_dim = {2147483647, 65535, 65535};

static long long volume(simt_dim dim)
{
    return dim.x * dim.y * dim.z;
}

static simt_status check_extents(const simt_kernel *kernel, const char *name, simt_dim dim,
                                 simt_dim limit)
{
    const long long extents[] = {dim.x, dim.y, dim.z};
    const long long limits[] = {limit.x, limit.y, limit.z};
    for (int axis = 0; axis < 3; axis++)
        if (extents[axis] < 1 || extents[axis] > limits[axis])
            return simt_fail(SIMT_ERROR_INVALID_CONFIGURATION,
                             "kernel '%s': %s.%c is %lld; it must be from 1 to %lld",
                             kernel->site.text, name, "xyz"[axis], extents[axis], limits[axis]);
    return SIMT_OK;
}

static simt_status check_config(simt_kernel *kernel, const simt_launch_config *config)
{
    simt_dim block = config->block;
    simt_status status = check_extents(kernel, "gridDim", config->grid, simt_max_grid_dim);
    if (status == SIMT_OK)
        status = check_extents(kernel, "blockDim", block, simt_max_block_dim);
    if (status != SIMT_OK)
        return status;
    if (volume(block) > SIMT_MAX_BLOCK_THREADS)
        return simt_fail(SIMT_ERROR_INVALID_CONFIGURATION,
                         "kernel '%s': a block of %lld x %lld x %lld has %lld threads; the limit "
                         "is %d",
                         kernel->site.text, block.x, block.y, block.z, volume(block),
                         SIMT_MAX_BLOCK_THREADS);
    return simt_shared_check_launch(kernel, config->shared_bytes);
}

simt_status simt_abi_launch(simt_kernel *kernel, const simt_launch_config *config,
                            const void *arguments)
{
    simt_status status = check_config(kernel, config);
    if (status != SIMT_OK) {
        simt_notify_launch_refused(kernel, simt_peek_at_last_message());
        return status;
    }
    simt_host_enter("SIMT_LAUNCH");
    simt_submission submission;
    status = simt_host_prepare("SIMT_LAUNCH", config->stream, SIMT_JOB_LAUNCH,
                               kernel->argument_bytes, &submission);
    if (status != SIMT_OK)
        return simt_host_leave(status);
    simt_job *job = submission.job;
    job->units = (uint64_t)volume(config->grid);
    job->launch.kernel = kernel;
    job->launch.config = *config;
    if (kernel->argument_bytes > 0)
        memcpy(job->arguments, arguments, kernel->argument_bytes);
    simt_host_submit(&submission);
    return simt_host_leave(SIMT_OK);
}
