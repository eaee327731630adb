/* ISPC's task runtime, on the pool of workers. entry_points.c gives it the names that ISPC calls.
 * `group` belongs to one call of a function that launches tasks, and is NULL at first. */
#ifndef SIMT_ISPC_TASKS_H
#define SIMT_ISPC_TASKS_H

#include <simt/types.h>

/* Memory for a launch's arguments, which lasts until the group's sync. ISPC cannot be told of a
 * failure, so without memory this aborts. */
SIMT_API void *simt_abi_ispc_allocate(void **group, int64_t bytes, int32_t alignment);

/* Queues the tasks in the default stream. Tasks that a task launches, or that the pool
 * refuses, run at once on the calling thread. */
SIMT_API void simt_abi_ispc_launch(void **group, void *function, void *arguments, int count_x,
                                   int count_y, int count_z);

/* Waits for the group's tasks, and releases it. */
SIMT_API void simt_abi_ispc_sync(void *group);

#endif
