/* Would a smarter block scheduler help?
 *
 * The same total work is spread over blocks in three ways, and timed under each policy. */
#include "lesson.h"

enum { BLOCK = 32, BLOCKS_PER_WORKER = 64, MEAN_STEPS = 4096 };

typedef enum workload { EVEN, RAMP, STRAGGLER, WORKLOADS } workload;

static const char *const workload_names[] = {"even", "rising", "one long, last"};

/* No workload's items get shorter, so the reverse order is the longest first. */
static int steps_of(workload work, int item, int items)
{
    if (work == RAMP)
        return (int)(MEAN_STEPS * (2LL * item + 1) / items);
    if (work == STRAGGLER) {
        /* Half of one worker's share. */
        int longest = MEAN_STEPS * BLOCKS_PER_WORKER / 2;
        return item == items - 1 ? longest : MEAN_STEPS - longest / items;
    }
    return MEAN_STEPS;
}

static SIMT_KERNEL(toil, (workload, work), (bool, reversed), (unsigned *, out))
{
    int item = reversed ? gridDim.x - 1 - blockIdx.x : blockIdx.x;
    vint i = item * blockDim.x + threadIdx.x;
    STORE(out, i, churn(to_uint(i), steps_of(work, item, gridDim.x)));
}

static void time_policy(workload work, int items, simt_schedule policy, bool reversed)
{
    unsigned *results = calloc((size_t)items * BLOCK, sizeof *results);
    require(results, "there is memory");
    check(simt_set_schedule(policy, 1));
    double seconds =
        BEST_SECONDS(finish(SIMT_LAUNCH(toil, (items, BLOCK), work, reversed, results)));
    printf(" %14.2f", seconds * 1e3);
    for (int item = 0; item < items; item++)
        require(results[item * BLOCK] == churn_one(item * BLOCK, steps_of(work, item, items)),
                "the order does not change the results");
    free(results);
}

int main(void)
{
    int workers = worker_count();
    int items = workers * BLOCKS_PER_WORKER;
    printf("Milliseconds for %d blocks; workers: %d%s\n\n", items, workers,
           workers == 1 ? " (policies can differ only with two or more)" : "");
    printf("%-16s %14s %14s %14s %14s\n", "block lengths", "first come", "static split", "random",
           "longest first");
    for (workload work = EVEN; work < WORKLOADS; work++) {
        printf("%-16s", workload_names[work]);
        time_policy(work, items, SIMT_SCHEDULE_FIRST_COME, false);
        time_policy(work, items, SIMT_SCHEDULE_STATIC, false);
        time_policy(work, items, SIMT_SCHEDULE_RANDOM, false);
        time_policy(work, items, SIMT_SCHEDULE_FIRST_COME, true);
        putchar('\n');
    }
    puts(
        "\nSeldom. First come, first served leaves no worker idle until the blocks run out, so it\n"
        "loses at most about the length of the last ones; a static split can lose far more. Only\n"
        "when a long block starts late does it pay to know the lengths, and then the kernel can\n"
        "put its long blocks first by itself. `simt schedule` models other numbers of cores.");
    return 0;
}
