#include "gpu/replay.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

static double finish(const simt_workload *work, int cores, int each, simt_replay_policy policy)
{
    return simt_replay(work, (simt_machine){cores, each}, policy, NULL, NULL);
}

/* First come: {1, 1, 4} and {1, 1}. Static: {1, 1, 1} and {1, 4}. Longest: {4} and {1, 1, 1, 1}. */
Test(replay, a_long_last_block_is_what_longest_first_mends)
{
    simt_workload work = {5, 1, (const uint64_t[]){1, 1, 1, 1, 4}};
    cr_expect_eq(finish(&work, 2, 1, SIMT_REPLAY_FIRST_COME), 6);
    cr_expect_eq(finish(&work, 2, 1, SIMT_REPLAY_STATIC), 5);
    cr_expect_eq(finish(&work, 2, 1, SIMT_REPLAY_LONGEST_FIRST), 4);
    cr_expect_eq(simt_replay_lower_bound(&work, (simt_machine){2, 1}), 4);
}

Test(replay, a_static_split_suffers_when_costly_blocks_are_neighbours)
{
    simt_workload work = {8, 1, (const uint64_t[]){9, 9, 9, 9, 1, 1, 1, 1}};
    cr_expect_eq(finish(&work, 2, 1, SIMT_REPLAY_FIRST_COME), 20);
    cr_expect_eq(finish(&work, 2, 1, SIMT_REPLAY_STATIC), 36);
    cr_expect_eq(finish(&work, 2, 2, SIMT_REPLAY_FIRST_COME), 10);
    cr_expect_eq(finish(&work, 2, 2, SIMT_REPLAY_STATIC), 18);
    cr_expect_eq(finish(&work, 100, 1, SIMT_REPLAY_STATIC), 9);
}

Test(replay, a_folded_cost_is_shared_among_its_blocks)
{
    simt_workload work = {5, 2, (const uint64_t[]){6, 2, 7}}; /* 3, 3, 1, 1, 7 */
    cr_expect_eq(finish(&work, 2, 1, SIMT_REPLAY_FIRST_COME), 11);
    cr_expect_eq(simt_replay_lower_bound(&work, (simt_machine){2, 1}), 7.5);
}

Test(replay, a_vast_grid_is_placed_in_bundles_that_keep_its_total)
{
    const uint64_t half = UINT64_C(1) << 40;
    simt_workload work = {2 * half, half, (const uint64_t[]){3 * half, half}};
    cr_expect_eq(finish(&work, 2, 1, SIMT_REPLAY_FIRST_COME), 2.0 * (double)half);
    cr_expect_eq(finish(&work, 2, 1, SIMT_REPLAY_STATIC), 3.0 * (double)half);
}

enum { MOST_BLOCKS = 97, MOST_CORES = 7, MOST_SLOTS = 3 };

typedef struct audit {
    const uint64_t *costs;
    int placed[MOST_BLOCKS];
    double busy_until[MOST_CORES][MOST_SLOTS];
} audit;

static void check_placement(void *context, const simt_placement *placement)
{
    audit *seen = context;
    double *busy_until = &seen->busy_until[placement->core][placement->slot];
    seen->placed[placement->block]++;
    cr_assert_eq(placement->start, *busy_until);
    cr_assert_eq(placement->end - placement->start, (double)seen->costs[placement->block]);
    *busy_until = placement->end;
}

/* Graham's bound: a schedule that leaves no slot idle is within twice the lower bound. */
Test(replay, random_schedules_place_each_block_once_and_obey_the_bounds)
{
    srandom(1);
    for (int round = 0; round < 60; round++) {
        uint64_t costs[MOST_BLOCKS];
        simt_workload work = {(uint64_t)(1 + random() % MOST_BLOCKS), 1, costs};
        simt_machine machine = {(int)(1 + random() % MOST_CORES), (int)(1 + random() % MOST_SLOTS)};
        for (uint64_t i = 0; i < work.blocks; i++)
            costs[i] = (uint64_t)(1 + random() % 50);
        double bound = simt_replay_lower_bound(&work, machine);
        for (simt_replay_policy policy = 0; policy < SIMT_REPLAY_POLICY_COUNT; policy++) {
            audit seen = {.costs = costs};
            double end = simt_replay(&work, machine, policy, check_placement, &seen);
            for (uint64_t i = 0; i < work.blocks; i++)
                cr_assert_eq(seen.placed[i], 1);
            cr_assert(end >= bound);
            cr_assert(policy == SIMT_REPLAY_STATIC || end <= 2 * bound);
        }
    }
}
