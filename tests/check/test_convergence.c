/* Barriers, masks, and values shuffled from inactive lanes. */
#include "harness.h"

#include <simt/kernel.h>

#define FULL 0xffffffffU

static SIMT_KERNEL(guarded_barrier, (int, n))
{
    IF (threadIdx.x < n) {
        __syncthreads(); /* here */
    }
}

CASE(barriers, reached_by_all_of_a_partial_warp_or_by_none, "")
{
    SIMT_LAUNCH(guarded_barrier, (2, 70), 70);
    SIMT_LAUNCH(guarded_barrier, (2, 70), 0);
}

CASE(barriers, skipped_by_some_lanes, "divergent-barrier")
{
    SIMT_LAUNCH(guarded_barrier, (2, 64), 50);
}

CASE(barriers, skipped_by_a_whole_warp, "divergent-barrier")
{
    SIMT_LAUNCH(guarded_barrier, (2, 64), 32);
}

static SIMT_KERNEL(two_barriers, (int, n))
{
    IF (threadIdx.x < n) {
        __syncthreads(); /* here */
    }
    ELSE
    {
        __syncthreads(); /* here */
    }
}

CASE(barriers, at_different_lines, "barrier-mismatch")
{
    SIMT_LAUNCH(two_barriers, (1, 64), 32);
}

static SIMT_KERNEL(early_return, (int, n))
{
    IF (threadIdx.x >= n) {
        RETURN; /* here */
    }
    __syncwarp();
    __ballot_sync(FULL, 1);
    __syncthreads_count(1); /* here */
}

CASE(barriers, after_return, "barrier-after-return")
{
    SIMT_LAUNCH(early_return, (1, 96), 40);
}

Test(barriers, after_return_is_only_a_warning)
{
    expect_text(after_return, "0 errors, 1 warning", NULL);
}

static SIMT_KERNEL(broadcast, (int *, out), (int, callers), (unsigned, mask), (int, width))
{
    IF (laneIdx < callers) {
        STORE(out, laneIdx, __shfl_sync(mask, laneIdx + 7, 0, width)); /* here */
    }
}

CASE(masks, callers_missing_from_the_mask, "mask-mismatch")
{
    SIMT_LAUNCH(broadcast, (1, 32), device_ints(32, 0), 32, 0xffff, 32);
}

Test(masks, finding_names_the_missing_lanes)
{
    expect_text(callers_missing_from_the_mask, "leaves out calling lanes 16-31", NULL);
}

CASE(masks, named_lanes_do_not_call, "mask-mismatch")
{
    SIMT_LAUNCH(broadcast, (1, 32), device_ints(32, 0), 16, FULL, 32);
}

CASE(masks, mask_agrees_or_names_lanes_that_do_not_exist, "")
{
    SIMT_LAUNCH(broadcast, (1, 32), device_ints(32, 0), 32, FULL, 32);
    SIMT_LAUNCH(broadcast, (1, 32), device_ints(32, 0), 16, 0xffff, 32);
    SIMT_LAUNCH(broadcast, (1, 20), device_ints(32, 0), 32, FULL, 32);
}

CASE(masks, bad_width, "shuffle-width")
{
    SIMT_LAUNCH(broadcast, (1, 32), device_ints(32, 0), 32, FULL, 12);
}

enum guard { UNGUARDED, BY_IF, BY_SELECT };

/* Reduces the first n lanes, and stores the result of lane 0. */
#define DEFINE_REDUCTION(name, type, lanes, combined)                                \
    static SIMT_KERNEL(name, (type *, out), (int, n), (enum guard, guard))           \
    {                                                                                \
        unsigned mask = __ballot_sync(FULL, laneIdx < n);                            \
        lanes v = splat((type)1);                                                    \
        IF (laneIdx < n) {                                                           \
            for (int offset = 16; offset > 0; offset /= 2) {                         \
                lanes other = __shfl_down_sync(mask, v, offset);                     \
                vint is_defined = laneIdx + offset < n;                              \
                IF (guard == BY_IF ? is_defined : splat(1)) {                        \
                    lanes next = combined;                                           \
                    SET(v, guard == BY_SELECT ? select(is_defined, next, v) : next); \
                }                                                                    \
            }                                                                        \
            IF (laneIdx == 0) {                                                      \
                STORE(out, 0, v);                                                    \
            }                                                                        \
        }                                                                            \
    }
DEFINE_REDUCTION(sum_ints, int, vint, v + other)                  /* here */
DEFINE_REDUCTION(sum_floats, float, vfloat, v + other)            /* here */
DEFINE_REDUCTION(least_long, long, vlong, min(v, other))          /* here */
DEFINE_REDUCTION(greatest_double, double, vdouble, max(v, other)) /* here */

CASE(shuffles, lone_lane_adds_inactive_lanes, "undefined-shuffle")
{
    SIMT_LAUNCH(sum_ints, (1, 32), simt_malloc(8), 1, UNGUARDED);
}

Test(shuffles, finding_names_the_source_lane)
{
    expect_text(lone_lane_adds_inactive_lanes, "shuffled from inactive lane 16", NULL);
}

CASE(shuffles, undefined_int_reaches_lane_0_through_others, "undefined-shuffle")
{
    SIMT_LAUNCH(sum_ints, (1, 32), simt_malloc(8), 31, UNGUARDED);
}

CASE(shuffles, undefined_float_in_a_sum, "undefined-shuffle")
{
    SIMT_LAUNCH(sum_floats, (1, 32), simt_malloc(8), 20, UNGUARDED);
}

CASE(shuffles, undefined_long_in_a_minimum, "undefined-shuffle")
{
    SIMT_LAUNCH(least_long, (1, 32), simt_malloc(8), 20, UNGUARDED);
}

CASE(shuffles, undefined_double_in_a_maximum, "undefined-shuffle")
{
    SIMT_LAUNCH(greatest_double, (1, 32), simt_malloc(8), 20, UNGUARDED);
}

CASE(shuffles, guarded_reductions_of_every_length, "")
{
    int *count = simt_malloc(8);
    for (int n = 1; n <= 32; n++) {
        for (enum guard guard = BY_IF; guard <= BY_SELECT; guard++) {
            SIMT_LAUNCH(sum_ints, (1, 32), count, n, guard);
            SIMT_LAUNCH(sum_floats, (1, 32), simt_malloc(8), n, guard);
            SIMT_LAUNCH(least_long, (1, 32), simt_malloc(8), n, guard);
            SIMT_LAUNCH(greatest_double, (1, 32), simt_malloc(8), n, guard);
            require(simt_synchronize() == SIMT_OK && *count == n);
        }
    }
}

static SIMT_KERNEL(sum_of_eight, (int *, out), (int, storing))
{
    IF (laneIdx < 8) {
        vint v = laneIdx;
        for (int offset = 4; offset > 0; offset /= 2)
            v += __shfl_down_sync(0xff, v, offset); /* here */
        IF (laneIdx < storing) {
            atomicAdd(out, laneIdx, v); /* here */
        }
    }
}

CASE(shuffles, undefined_values_stay_in_lanes_that_store_nothing, "")
{
    SIMT_LAUNCH(sum_of_eight, (1, 32), device_ints(8, 0), 1);
}

CASE(shuffles, one_lane_too_many_stores, "undefined-shuffle")
{
    SIMT_LAUNCH(sum_of_eight, (1, 32), device_ints(8, 0), 2);
}

static SIMT_KERNEL(scaled_neighbour, (int *, out))
{
    vint next = __shfl_down_sync(FULL, laneIdx, 1); /* here */
    STORE(out, laneIdx, 2 * next + 5);              /* here */
}

CASE(shuffles, undefined_value_is_scaled_before_the_store, "undefined-shuffle")
{
    SIMT_LAUNCH(scaled_neighbour, (1, 20), device_ints(32, 0));
}
