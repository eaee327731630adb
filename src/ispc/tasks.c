#include "ispc/tasks.h"

#include "runtime/settings.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

typedef void task_function(void *arguments, int thread, int thread_count, int task, int task_count,
                           int x, int y, int z, int count_x, int count_y, int count_z);

/* A group is the list of what was allocated for it. */
typedef struct allocation {
    struct allocation *next;
} allocation;

/* One launch statement. */
typedef struct batch {
    task_function *function;
    void *arguments;
    int count_x, count_y, count_z;
    atomic_llong next_task;
} batch;

/* ISPC's threadIndex and threadCount. */
typedef struct seat {
    int index, count;
} seat;

/* Its count is 0 outside a task. */
static _Thread_local seat own_seat;

void *simt_abi_ispc_allocate(void **group, int64_t bytes, int32_t alignment)
{
    size_t header = (size_t)alignment > sizeof(allocation) ? (size_t)alignment : sizeof(allocation);
    void *memory;
    if (posix_memalign(&memory, header, header + (size_t)bytes) != 0) {
        fprintf(stderr, "simt: cannot allocate %lld bytes to launch ISPC tasks\n",
                (long long)bytes);
        abort();
    }
    ((allocation *)memory)->next = *group;
    *group = memory;
    return (char *)memory + header;
}

static int task_count(const batch *tasks)
{
    return tasks->count_x * tasks->count_y * tasks->count_z;
}

static void take_tasks(batch *tasks, seat taken)
{
    seat before = own_seat;
    own_seat = taken;
    int count = task_count(tasks);
    long long next;
    while ((next = atomic_fetch_add_explicit(&tasks->next_task, 1, memory_order_relaxed)) < count) {
        int task = (int)next;
        int row = task / tasks->count_x;
        tasks->function(tasks->arguments, taken.index, taken.count, task, count,
                        task % tasks->count_x, row % tasks->count_y, row / tasks->count_y,
                        tasks->count_x, tasks->count_y, tasks->count_z);
    }
    own_seat = before;
}

/* A block is a seat. Blocks of the default stream never overlap those of another launch in it, so
 * no two running tasks have the same threadIndex. */
static void run_block(simt_block *block)
{
    block->next_warp = block->warp_count;
    take_tasks(*(batch *const *)block->arguments, (seat){block->index.x, block->grid.x});
}

static bool queue_tasks(batch *tasks)
{
    static simt_kernel kernel = {
        .site = {__FILE__, __LINE__, "ISPC tasks"},
        .run_warps = run_block,
        .argument_bytes = sizeof(batch *),
    };
    simt_settings settings;
    if (simt_settings_get(&settings) != SIMT_OK)
        return false;
    simt_launch_config config = {.grid = SIMT_DIM(settings.workers), .block = SIMT_DIM(1)};
    return simt_abi_launch(&kernel, &config, &tasks) == SIMT_OK;
}

void simt_abi_ispc_launch(void **group, void *function, void *arguments, int count_x, int count_y,
                          int count_z)
{
    if (count_x <= 0 || count_y <= 0 || count_z <= 0)
        return;
    batch *tasks = simt_abi_ispc_allocate(group, sizeof *tasks, _Alignof(batch));
    *tasks = (batch){(task_function *)function, arguments, count_x, count_y, count_z, 0};
    if (own_seat.count > 0)
        take_tasks(tasks, own_seat);
    else if (!queue_tasks(tasks))
        take_tasks(tasks, (seat){0, 1});
}

void simt_abi_ispc_sync(void *group)
{
    if (own_seat.count == 0)
        simt_stream_synchronize(NULL);
    for (allocation *memory = group, *next; memory; memory = next) {
        next = memory->next;
        free(memory);
    }
}
