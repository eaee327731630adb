#include "support.h"

#include "runtime/schedule.h"

#include <simt/kernel.h>

#include <stdlib.h>

Test(schedule, every_block_runs_once)
{
    static const simt_dim grids[] = {{1, 1, 1}, {2, 1, 1},   {7, 1, 1},    {8, 1, 1},
                                     {1, 5, 3}, {13, 11, 7}, {10007, 1, 1}};
    static int counts[10008];
    FOR_EACH_POOL (workers) {
        for (simt_schedule policy = 0; policy <= SIMT_SCHEDULE_RANDOM; policy++) {
            assert_ok(simt_set_schedule(policy, workers));
            for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
                memset(counts, 0, sizeof counts);
                assert_ok(SIMT_LAUNCH(count_blocks, (grids[i], 40), counts));
                assert_ok(simt_synchronize());
                int blocks = grids[i].x * grids[i].y * grids[i].z;
                for (int block = 0; block <= blocks; block++)
                    cr_assert_eq(counts[block], block < blocks);
            }
        }
    }
}

enum { BLOCKS = 100 };

typedef struct order {
    int length;
    int blocks[BLOCKS];
} order;

static SIMT_KERNEL(note_order, (order *, seen))
{
    seen->blocks[seen->length++] = blockIdx.x;
}

static order order_of_blocks(void)
{
    order seen = {0};
    assert_ok(simt_set_workers(1));
    assert_ok(SIMT_LAUNCH(note_order, (BLOCKS, 1), &seen));
    assert_ok(simt_synchronize());
    return seen;
}

static int blocks_in_place(order a, order b)
{
    int same = 0;
    for (int i = 0; i < BLOCKS; i++)
        same += a.blocks[i] == b.blocks[i];
    return same;
}

Test(schedule, random_order_follows_its_seed)
{
    order ascending = order_of_blocks();
    for (int i = 0; i < BLOCKS; i++)
        cr_assert_eq(ascending.blocks[i], i);

    setenv("SIMT_SCHEDULE", "random:42", true);
    assert_ok(simt_shutdown());
    order from_environment = order_of_blocks();
    cr_assert_lt(blocks_in_place(from_environment, ascending), 10);
    assert_ok(simt_set_schedule(SIMT_SCHEDULE_RANDOM, 43));
    cr_assert_lt(blocks_in_place(from_environment, order_of_blocks()), 10);
    assert_ok(simt_set_schedule(SIMT_SCHEDULE_RANDOM, 42));
    cr_assert_eq(blocks_in_place(from_environment, order_of_blocks()), BLOCKS);
}

Test(schedule, static_split_is_one_equal_run_per_worker)
{
    simt_dealer dealer;
    simt_dealer_init(&dealer, 23, &(simt_settings){.workers = 4, .schedule = SIMT_SCHEDULE_STATIC});
    static const simt_batch runs[] = {{0, 6}, {6, 6}, {12, 6}, {18, 5}, {0, 0}, {0, 0}};
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        simt_batch run = simt_dealer_next(&dealer);
        cr_assert(run.first == runs[i].first && run.count == runs[i].count);
    }
}

Test(schedule, first_come_batches_ascend_and_shrink_to_single_blocks)
{
    simt_dealer dealer;
    simt_dealer_init(&dealer, 1000003, &(simt_settings){.workers = 7});
    simt_batch previous = simt_dealer_next(&dealer);
    cr_assert(previous.first == 0 && previous.count > 1);
    int singles = 0;
    for (simt_batch batch; (batch = simt_dealer_next(&dealer)).count > 0; previous = batch) {
        cr_assert_eq(batch.first, previous.first + previous.count);
        cr_assert_leq(batch.count, previous.count);
        singles += batch.count == 1;
    }
    cr_assert_eq(previous.first + previous.count, 1000003);
    cr_assert_geq(singles, 7);
}

static SIMT_KERNEL(meet, (int *, arrived))
{
    atomicAdd(arrived, 0, 1);
    WHILE (atomicAdd(arrived, 0, 0) < gridDim.x) {
    }
}

Test(schedule, as_many_blocks_as_workers_run_at_once)
{
    FOR_EACH_POOL (workers) {
        for (simt_schedule policy = 0; policy <= SIMT_SCHEDULE_RANDOM; policy++) {
            int arrived = 0;
            assert_ok(simt_set_schedule(policy, 0));
            assert_ok(SIMT_LAUNCH(meet, (workers, 1), &arrived));
            assert_ok(simt_synchronize());
            cr_assert_eq(arrived, workers);
            pause_briefly(); /* The next round has to wake the workers. */
        }
    }
}

static SIMT_KERNEL(follow_previous_block, (int *, finished))
{
    WHILE (atomicCAS(finished, 0, blockIdx.x, blockIdx.x + 1) != blockIdx.x) {
    }
}

Test(schedule, a_block_may_wait_for_an_earlier_one)
{
    FOR_EACH_POOL (workers) {
        int finished = 0;
        assert_ok(SIMT_LAUNCH(follow_previous_block, (workers == 7 ? 20 : 200, 1), &finished));
        assert_ok(simt_synchronize());
        cr_assert_eq(finished, workers == 7 ? 20 : 200);
    }
}

Test(schedule, refuses_an_unknown_policy)
{
    assert_fails(simt_set_schedule((simt_schedule)3, 0), SIMT_ERROR_INVALID_VALUE, "3 is not");
}
