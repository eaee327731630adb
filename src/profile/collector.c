/* Watches the runtime, and hands each traced launch to the archive. */
#include "profile/archive.h"
#include "profile/counters.h"
#include "profile/profile.h"
#include "profile/tally.h"
#include "runtime/observer.h"
#include "runtime/platform.h"

#include <pthread.h>
#include <stdlib.h>

/* Only its worker touches it until the launch ends. */
typedef struct worker_state {
    simt_tally *tally;
    simt_span *span;
    uint64_t block_start;
} worker_state;

typedef struct running_launch {
    simt_launch_record record;
    worker_state workers[];
} running_launch;

static void *launch_queued(const simt_launch_info *info)
{
    if (!info->kernel->traced)
        return NULL;
    running_launch *launch =
        calloc(1, sizeof *launch + (size_t)info->workers * sizeof *launch->workers);
    if (!launch) {
        simt_archive_note_loss();
        return NULL;
    }
    launch->record = (simt_launch_record){
        .kernel = info->kernel,
        .serial = info->serial,
        .launches = 1,
        .grid = info->config.grid,
        .block = info->config.block,
        .shared_bytes = info->kernel->static_shared_bytes + info->config.shared_bytes,
        .workers = info->workers,
    };
    uint64_t blocks = simt_dim_volume(info->config.grid);
    if (simt_archive_grant_detail(info->kernel, blocks))
        launch->record.detail = simt_launch_detail_create(blocks, info->workers);
    return launch;
}

static void launch_begin(void *state)
{
    running_launch *launch = state;
    if (launch)
        launch->record.start = simt_platform_nanoseconds();
}

static uint64_t number_of(const simt_block *block)
{
    uint64_t row = (uint64_t)block->index.z * (uint64_t)block->grid.y + (uint64_t)block->index.y;
    return row * (uint64_t)block->grid.x + (uint64_t)block->index.x;
}

static void block_begin(void *state, int worker, const simt_block *block)
{
    running_launch *launch = state;
    if (!launch)
        return;
    worker_state *own = &launch->workers[worker];
    if (!own->tally)
        own->tally = simt_tally_create(block->warp_count, launch->record.detail != NULL);
    if (!own->tally) {
        simt_archive_note_loss();
        return;
    }
    simt_tally_begin_block(own->tally, number_of(block));
    if (launch->record.detail)
        own->block_start = simt_platform_nanoseconds();
}

static uint32_t kernel_event(void *state, int worker, const simt_block *block,
                             const simt_trace_event *event)
{
    running_launch *launch = state;
    if (launch && launch->workers[worker].tally)
        simt_tally_event(launch->workers[worker].tally, block, event);
    return event->active;
}

static void add_cost(const simt_workload *work, uint64_t block, uint64_t cost)
{
    uint64_t *sum = (uint64_t *)&work->costs[block / work->blocks_per_cost];
    __atomic_fetch_add(sum, cost, __ATOMIC_RELAXED);
}

static void block_end(void *state, int worker, const simt_block *block)
{
    running_launch *launch = state;
    if (!launch || !launch->record.detail || !launch->workers[worker].tally)
        return;
    simt_launch_detail *detail = launch->record.detail;
    worker_state *own = &launch->workers[worker];
    uint64_t number = number_of(block), now = simt_platform_nanoseconds();
    add_cost(&detail->operations, number, simt_tally_end_block(own->tally));
    add_cost(&detail->nanoseconds, number, now - own->block_start);

    if (!own->span || own->span->blocks == detail->operations.blocks_per_cost) {
        own->span = &detail->spans[__atomic_fetch_add(&detail->span_count, 1, __ATOMIC_RELAXED)];
        *own->span = (simt_span){.block = number, .start = own->block_start, .worker = worker};
    }
    own->span->blocks++;
    own->span->end = now;
}

static void launch_end(void *state, simt_status status)
{
    running_launch *launch = state;
    if (!launch)
        return;
    simt_launch_record *record = &launch->record;
    record->end = simt_platform_nanoseconds();
    record->status = status;
    simt_path *path = record->detail ? &record->detail->path : NULL;
    for (int worker = 0; worker < record->workers; worker++) {
        simt_tally *tally = launch->workers[worker].tally;
        if (tally && !simt_tally_finish(tally, &record->lines, path))
            simt_archive_note_loss();
    }
    record->counters.branch_efficiency = 100;
    for (int i = 0; i < record->lines.count; i++)
        simt_counters_add(&record->counters, &record->lines.items[i].counters);
    simt_archive_add(record);
    free(launch);
}

static void attach(void)
{
    static const simt_observer observer = {
        .launch_queued = launch_queued,
        .launch_begin = launch_begin,
        .launch_end = launch_end,
        .block_begin = block_begin,
        .block_end = block_end,
        .kernel_event = kernel_event,
        .exiting = simt_profile_report_at_exit,
    };
    simt_profile_note_start();
    pthread_atfork(NULL, NULL, simt_archive_after_fork);
    simt_observer_attach(&observer);
}

void simt_abi_attach_profiler(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, attach);
}
