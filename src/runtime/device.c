#include "runtime/host.h"
#include "runtime/launch.h"
#include "runtime/platform.h"
#include "runtime/pool.h"

simt_status simt_get_device_properties(simt_device_properties *properties)
{
    if (!properties)
        return simt_fail_null(__func__, "properties");
    simt_settings settings;
    simt_status status = simt_settings_get(&settings);
    if (status != SIMT_OK)
        return status;
    *properties = (simt_device_properties){
        .workers = settings.workers,
        .warp_size = SIMT_WARP_SIZE,
        .max_block_threads = SIMT_MAX_BLOCK_THREADS,
        .max_block_dim = simt_max_block_dim,
        .max_grid_dim = simt_max_grid_dim,
        .max_shared_bytes = SIMT_MAX_SHARED_BYTES,
        .max_shared_bytes_opt_in = SIMT_MAX_SHARED_BYTES_OPT_IN,
        .warp_stack_bytes = settings.stack_bytes,
        .memory_bytes = simt_platform_memory_bytes(),
    };
    simt_platform_cpu_name(properties->name, sizeof properties->name);
    return SIMT_OK;
}

/* A pool that is still running at exit has a block that would not end. */
static void stop_pool(void)
{
    if (simt_sticky_status != SIMT_ERROR_EXITING)
        simt_pool_stop();
}

simt_status simt_set_workers(int workers)
{
    if (workers < 0 || workers > SIMT_MAX_WORKERS)
        return simt_fail(SIMT_ERROR_INVALID_VALUE,
                         "%s: %d workers; it must be from 1 to %d, or 0 for the default", __func__,
                         workers, SIMT_MAX_WORKERS);
    simt_host_enter(__func__);
    stop_pool();
    simt_settings_choose_workers(workers);
    return simt_host_leave(simt_fail_if_halted());
}

simt_status simt_shutdown(void)
{
    simt_host_enter(__func__);
    stop_pool();
    simt_status status = simt_fail_if_halted();
    simt_resume();
    simt_settings_forget();
    return simt_host_leave(status);
}
