/* ISPC's task runtime, called as compiled ISPC calls it. */
#include "ispc/tasks.h"

#include <simt/simt.h>

#include <criterion/criterion.h>

#include <stdatomic.h>
#include <stdlib.h>

enum { X = 7, Y = 5, Z = 3, TASKS = X * Y * Z, MAX_WORKERS = 7 };

typedef struct job {
    int levels; /* Each task launches as many again, until this is 0. */
    atomic_int *runs;
} job;

static atomic_int mistakes;
static atomic_bool seats[MAX_WORKERS];
static int expected_threads;

static void launch_and_sync(job what);

static void task(void *arguments, int thread, int thread_count, int index, int count, int x, int y,
                 int z, int count_x, int count_y, int count_z)
{
    const job *what = arguments;
    bool right = index == x + X * (y + Y * z) && x < X && y < Y && z < Z && count == TASKS &&
                 count_x == X && count_y == Y && count_z == Z && thread_count == expected_threads &&
                 thread >= 0 && thread < thread_count;
    if (!right) {
        mistakes++;
    } else if (what->levels > 0) {
        launch_and_sync((job){what->levels - 1, what->runs});
    } else {
        mistakes += atomic_exchange(&seats[thread], true);
        what->runs[index]++;
        seats[thread] = false;
    }
}

static void launch(void **group, job what)
{
    job *arguments = simt_abi_ispc_allocate(group, sizeof *arguments, 64);
    mistakes += (uintptr_t)arguments % 64 != 0;
    *arguments = what;
    simt_abi_ispc_launch(group, (void *)task, arguments, X, Y, Z);
}

static void launch_and_sync(job what)
{
    void *group = NULL;
    launch(&group, what);
    simt_abi_ispc_sync(group);
}

static void expect_runs(const atomic_int *runs, int times)
{
    cr_expect_eq(mistakes, 0);
    for (int i = 0; i < TASKS; i++)
        cr_assert_eq(runs[i], times, "task %d ran %d times", i, runs[i]);
}

static void use_workers(int workers)
{
    cr_assert_eq(simt_set_workers(workers), SIMT_OK);
    expected_threads = workers;
}

Test(tasks, each_runs_once_for_each_launch_with_its_own_indices)
{
    for (int workers = 1; workers <= MAX_WORKERS; workers += 3) {
        use_workers(workers);
        atomic_int runs[TASKS] = {0};
        void *group = NULL;
        launch(&group, (job){0, runs});
        launch(&group, (job){0, runs});
        simt_abi_ispc_sync(group);
        expect_runs(runs, 2);
    }
}

Test(tasks, may_launch_tasks)
{
    use_workers(2);
    atomic_int runs[TASKS] = {0};
    launch_and_sync((job){1, runs});
    expect_runs(runs, TASKS);
}

Test(tasks, an_empty_launch_runs_none)
{
    void *group = NULL;
    simt_abi_ispc_launch(&group, (void *)abort, NULL, 0, 1, 1);
    simt_abi_ispc_sync(group);
    cr_expect_eq(simt_synchronize(), SIMT_OK);
}

Test(tasks, run_on_the_caller_when_there_is_no_pool)
{
    setenv("SIMT_WORKERS", "none", 1);
    expected_threads = 1;
    atomic_int runs[TASKS] = {0};
    launch_and_sync((job){0, runs});
    expect_runs(runs, 1);
    cr_expect_eq(simt_get_last_error(), SIMT_ERROR_INITIALIZATION);
}
