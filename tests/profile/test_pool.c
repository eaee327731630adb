/* The real pool against the replay's model, and the profiler's memory. */
#include "profile/archive.h"
#include "runtime/platform.h"

#include <simt/kernel.h>

#include <criterion/criterion.h>
#include <pthread.h>

enum { BLOCKS = 23, MOST_WORKERS = 7 };

/* Time that passes only while every worker waits for it, so the machine's load cannot change the
 * outcome. It wakes one block at a time. */
static struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    int workers, started, waiting;
    bool busy[BLOCKS];
    uint64_t now, due[BLOCKS];
} timer = {.mutex = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static bool is_next(int block)
{
    if (timer.waiting < timer.workers && timer.started < BLOCKS)
        return false;
    for (int other = 0; other < BLOCKS; other++) {
        if (timer.busy[other] && timer.due[other] < timer.due[block])
            return false;
    }
    return true;
}

static void spend(int block, uint64_t cost)
{
    pthread_mutex_lock(&timer.mutex);
    timer.due[block] = timer.now + cost;
    timer.busy[block] = true;
    timer.started++;
    timer.waiting++;
    pthread_cond_broadcast(&timer.changed);
    while (!is_next(block))
        pthread_cond_wait(&timer.changed, &timer.mutex);
    timer.now = timer.due[block];
    timer.busy[block] = false;
    timer.waiting--;
    pthread_cond_broadcast(&timer.changed);
    pthread_mutex_unlock(&timer.mutex);
}

static SIMT_KERNEL(skewed, (int *, out))
{
    int cost = 1 + blockIdx.x * blockIdx.x * 7 % 31;
    for (int i = 0; i < cost; i++)
        STORE(out, blockIdx.x, i);
    spend(blockIdx.x, (uint64_t)cost);
}

static double model_finish(int cores)
{
    const simt_workload *work = &simt_archive_lock()->records[0].detail->operations;
    double finish = simt_replay(work, (simt_machine){cores, 1}, SIMT_REPLAY_FIRST_COME, NULL, NULL);
    simt_archive_unlock();
    return finish;
}

Test(model, predicts_when_the_real_pool_finishes, .timeout = 120)
{
    int cores = simt_platform_usable_cores();
    const int workers[] = {cores < MOST_WORKERS ? cores : MOST_WORKERS, 3, MOST_WORKERS};
    for (int i = 0; i < 3; i++) {
        int out[BLOCKS];
        timer.workers = workers[i];
        timer.started = 0;
        timer.now = 0;
        cr_assert_eq(simt_set_workers(workers[i]), SIMT_OK);
        cr_assert_eq(SIMT_LAUNCH(skewed, (BLOCKS, 32), out), SIMT_OK);
        cr_assert_eq(simt_synchronize(), SIMT_OK);
        cr_expect_eq(model_finish(workers[i]), (double)timer.now, "%d workers", workers[i]);
        simt_profile_reset();
    }
}

static SIMT_KERNEL(tiny)
{
    __syncwarp();
}

Test(memory, a_large_grid_is_kept_in_groups_that_miss_no_block)
{
    const uint64_t blocks = 100003;
    cr_assert_eq(SIMT_LAUNCH(tiny, (blocks, 32)), SIMT_OK);
    cr_assert_eq(simt_synchronize(), SIMT_OK);
    const simt_launch_record *record = &simt_archive_lock()->records[0];
    simt_archive_unlock();

    const simt_launch_detail *detail = record->detail;
    size_t groups = simt_workload_cost_count(&detail->operations);
    cr_expect_leq(groups, SIMT_PROFILE_BLOCK_GROUPS);
    cr_expect_leq(detail->span_count, groups + (size_t)record->workers);
    uint64_t operations = 0, in_spans = 0;
    for (size_t i = 0; i < groups; i++)
        operations += detail->operations.costs[i];
    for (size_t i = 0; i < detail->span_count; i++)
        in_spans += detail->spans[i].blocks;
    cr_expect_eq(operations, blocks);
    cr_expect_eq(in_spans, blocks);
}

Test(memory, launches_past_the_listed_ones_are_folded)
{
    for (int i = 0; i < 3 * SIMT_PROFILE_LISTED_LAUNCHES; i++)
        SIMT_LAUNCH(tiny, (1, 32));
    cr_assert_eq(simt_synchronize(), SIMT_OK);
    const simt_archive *archive = simt_archive_lock();
    simt_archive_unlock();
    cr_assert_eq(archive->count, SIMT_PROFILE_LISTED_LAUNCHES + 1);
    const simt_launch_record *folded = &archive->records[SIMT_PROFILE_LISTED_LAUNCHES];
    cr_expect_eq(folded->launches, 2 * SIMT_PROFILE_LISTED_LAUNCHES);
    cr_expect_eq(folded->counters.operations, folded->launches);
}
