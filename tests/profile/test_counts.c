/* Every expected count is worked out by hand from CUDA's rules, so running this on each back end
 * also shows that the counts do not depend on it. */
#include <simt/kernel.h>
#include <simt/profile.h>

#include <criterion/criterion.h>
#include <string.h>

static union {
    float floats[4096];
    double doubles[2048];
    unsigned char bytes[16384];
    int ints[4096];
} __attribute__((aligned(256))) in, out;

/* The counters of the launches since the last call. */
static simt_counters counted(simt_status launched)
{
    simt_counters counters;
    cr_assert_eq(launched, SIMT_OK);
    cr_assert_eq(simt_profile_read(NULL, &counters), SIMT_OK, "%s", simt_last_error_message());
    cr_assert_eq(simt_profile_reset(), SIMT_OK);
    return counters;
}

#define EXPECT_COUNT(counters, field, expected) \
    cr_expect_eq((counters).field, expected, #field " is %g", (double)(counters).field)

static SIMT_KERNEL(store_global, (int, first), (int, stride))
{
    STORE(out.floats, first + threadIdx.x * stride, 1.0f);
}

Test(global, a_request_costs_the_sectors_that_it_touches)
{
    const struct {
        int threads, first, stride;
        uint64_t sectors, ideal;
    } cases[] = {
        {32, 0, 1, 4, 4},   {32, 1, 1, 5, 4}, {32, 0, 2, 8, 4},   {32, 0, 8, 32, 4},
        {32, 0, 32, 32, 4}, {32, 7, 0, 1, 1}, {32, 31, -1, 4, 4}, {9, 0, 1, 2, 2},
    };
    for (int i = 0; i < 8; i++) {
        simt_counters got = counted(
            SIMT_LAUNCH(store_global, (1, cases[i].threads), cases[i].first, cases[i].stride));
        EXPECT_COUNT(got, global_requests, 1);
        EXPECT_COUNT(got, global_sectors, cases[i].sectors);
        EXPECT_COUNT(got, ideal_sectors, cases[i].ideal);
        EXPECT_COUNT(got, active_lanes, cases[i].threads);
        EXPECT_COUNT(got, shared_requests, 0);
        EXPECT_COUNT(got, branch_efficiency, 100);
    }
}

Test(global, only_irregular_accesses_are_gathers)
{
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_global, (1, 64), 0, 1)), gathers, 0);
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_global, (1, 64), 0, 0)), gathers, 0);
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_global, (1, 64), 0, 37)), gathers, 2);
}

typedef struct point {
    float x, y, z;
} point;

enum { WIDTHS_LINE = __LINE__ + 3 };
static SIMT_KERNEL(widths, (const point *, points))
{
    vdouble sum = LOAD(in.doubles, laneIdx);
    sum += to_double(LOAD(in.bytes, laneIdx));
    sum += to_double(LOAD_FIELD(points, laneIdx, z));
    STORE(out.doubles, 0, sum);
}

Test(global, each_line_has_its_own_counts)
{
    const uint64_t sectors[] = {8, 1, 12, 1};
    cr_assert_eq(SIMT_LAUNCH(widths, (1, 32), (const point *)in.floats), SIMT_OK);
    for (int i = 0; i < 4; i++) {
        simt_counters got;
        cr_assert_eq(simt_profile_read_line(NULL, "test_counts.c", WIDTHS_LINE + i, &got), SIMT_OK);
        EXPECT_COUNT(got, global_sectors, sectors[i]);
    }
}

static SIMT_KERNEL(store_shared, (int, stride), (int, lanes_per_element))
{
    SHARED(float, tile, 32 * 33);
    STORE(tile, laneIdx / lanes_per_element * stride, 1.0f);
}

Test(shared, a_stride_takes_as_many_passes_as_it_shares_factors_with_32)
{
    const int strides[] = {1, 2, 3, 4, 16, 32, 33};
    const uint64_t conflicts[] = {0, 1, 0, 3, 15, 31, 0};
    for (int i = 0; i < 7; i++) {
        simt_counters got = counted(SIMT_LAUNCH(store_shared, (1, 32), strides[i], 1));
        EXPECT_COUNT(got, shared_requests, 1);
        EXPECT_COUNT(got, bank_conflicts, conflicts[i]);
        EXPECT_COUNT(got, global_requests, 0);
    }
}

Test(shared, lanes_on_one_word_do_not_conflict)
{
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_shared, (1, 32), 0, 1)), bank_conflicts, 0);
    /* Four words of bank 0, each for eight lanes. */
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_shared, (1, 32), 32, 8)), bank_conflicts, 3);
    /* Inactive lanes take no pass. */
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_shared, (1, 5), 32, 1)), bank_conflicts, 4);
}

static SIMT_KERNEL(store_shared_doubles, (int, stride))
{
    SHARED_DYNAMIC(double, tile);
    STORE(tile, laneIdx * stride, 1.0);
}

static SIMT_KERNEL(store_shared_bytes, (int, stride))
{
    SHARED(unsigned char, tile, 256);
    STORE(tile, laneIdx * stride, 1);
}

Test(shared, doubles_go_by_half_warps_and_bytes_by_words)
{
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_shared_doubles, (1, 32, 4096), 1)), bank_conflicts, 0);
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_shared_doubles, (1, 32, 4096), 2)), bank_conflicts, 2);
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_shared_doubles, (1, 32, 4096), 16)), bank_conflicts, 30);
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_shared_bytes, (1, 32), 1)), bank_conflicts, 0);
    EXPECT_COUNT(counted(SIMT_LAUNCH(store_shared_bytes, (1, 32), 8)), bank_conflicts, 1);
}

static SIMT_KERNEL(transpose, (int, pitch))
{
    SHARED(float, tile, 32 * 33);
    int x = blockIdx.x * 32, y = blockIdx.y * 32;
    STORE(tile, threadIdx.y * pitch + threadIdx.x,
          LOAD(in.floats, (y + threadIdx.y) * 64 + x + threadIdx.x));
    __syncthreads();
    STORE(out.floats, (x + threadIdx.y) * 64 + y + threadIdx.x,
          LOAD(tile, threadIdx.x * pitch + threadIdx.y));
}

Test(shared, padding_a_transpose_tile_ends_its_conflicts_on_any_number_of_workers)
{
    const uint64_t warps = 4 * 32;
    const int workers[] = {1, 2, 7};
    for (int i = 0; i < 6; i++) {
        int pitch = 32 + i % 2;
        cr_assert_eq(simt_set_workers(workers[i / 2]), SIMT_OK);
        simt_counters got =
            counted(SIMT_LAUNCH(transpose, (SIMT_DIM(2, 2), SIMT_DIM(32, 32)), pitch));
        EXPECT_COUNT(got, bank_conflicts, pitch == 32 ? 31 * warps : 0);
        EXPECT_COUNT(got, shared_requests, 2 * warps);
        EXPECT_COUNT(got, global_requests, 2 * warps);
        EXPECT_COUNT(got, global_sectors, 8 * warps);
        EXPECT_COUNT(got, barriers, warps);
        EXPECT_COUNT(got, operations, 5 * warps);
    }
}

static SIMT_KERNEL(slide)
{
    SHARED(float, tile, 64);
    for (int i = 0; i < 9; i++)
        STORE(out.floats, laneIdx + i, 1.0f);
    for (int i = 0; i < 4; i++)
        STORE(i < 2 ? tile : out.floats, laneIdx * (1 + i % 2), 1.0f);
}

Test(global, one_access_may_cost_differently_each_time)
{
    simt_counters got = counted(SIMT_LAUNCH(slide, (1, 32)));
    EXPECT_COUNT(got, global_sectors, (4 + 7 * 5 + 4) + (4 + 8));
    EXPECT_COUNT(got, bank_conflicts, 1);
}

static SIMT_KERNEL(branch, (int, limit))
{
    IF (threadIdx.x < limit) {
        STORE(out.ints, threadIdx.x, 1);
    }
    ELSE
    {
        STORE(out.ints, threadIdx.x, 2);
    }
}

Test(branches, a_half_warp_branch_runs_both_sides)
{
    simt_counters got = counted(SIMT_LAUNCH(branch, (1, 32), 16));
    EXPECT_COUNT(got, branches, 1);
    EXPECT_COUNT(got, branch_efficiency, 0);
    EXPECT_COUNT(got, operations, 3);
    EXPECT_COUNT(got, lane_operations, 32 + 16 + 16);
    EXPECT_COUNT(got, idle_lanes, 16 + 16);
    EXPECT_COUNT(got, global_requests, 2);
    EXPECT_COUNT(got, global_sectors, 4);
}

Test(branches, only_a_warp_that_splits_diverges)
{
    simt_counters whole = counted(SIMT_LAUNCH(branch, (1, 128), 64));
    EXPECT_COUNT(whole, branch_efficiency, 100);
    EXPECT_COUNT(whole, active_lanes, 32);
    EXPECT_COUNT(counted(SIMT_LAUNCH(branch, (1, 128), 48)), branch_efficiency, 75);
    EXPECT_COUNT(counted(SIMT_LAUNCH(branch, (1, 40), 40)), branch_efficiency, 100);
}

static SIMT_KERNEL(count_down)
{
    vint left = laneIdx & 3;
    WHILE (left > 0) {
        SET(left, left - 1);
    }
}

/* The tests have 32, 24, 16 and 8 lanes, and all but the last lose some. */
Test(branches, a_loop_diverges_each_time_that_it_loses_lanes)
{
    simt_counters got = counted(SIMT_LAUNCH(count_down, (1, 32)));
    EXPECT_COUNT(got, branch_efficiency, 25);
    EXPECT_COUNT(got, operations, 7);
    EXPECT_COUNT(got, lane_operations, 32 + 2 * (24 + 16 + 8));
    EXPECT_COUNT(got, idle_lanes, 2 * (8 + 16 + 24));
}

static SIMT_KERNEL(tally)
{
    SHARED(int, bins, 64);
    atomicExch(bins, (laneIdx & 1) * 32, 1);
    atomicAdd(out.ints, laneIdx & 3, 1);
}

Test(atomics, count_lanes_and_those_that_collide)
{
    simt_counters got = counted(SIMT_LAUNCH(tally, (1, 32)));
    EXPECT_COUNT(got, atomics, 64);
    EXPECT_COUNT(got, atomic_collisions, 30 + 28);
    EXPECT_COUNT(got, bank_conflicts, 1);
    EXPECT_COUNT(got, global_requests, 0);
    cr_expect_eq(out.ints[3], 8);
}

Test(reading, launches_that_run_at_once_or_are_folded_keep_their_own_counts)
{
    enum { LAUNCHES = 700 };
    simt_stream *streams[2];
    for (int i = 0; i < 2; i++)
        cr_assert_eq(simt_stream_create(&streams[i], SIMT_STREAM_NON_BLOCKING), SIMT_OK);
    for (int i = 0; i < LAUNCHES; i++) {
        SIMT_LAUNCH(store_shared, (3, 32, 0, streams[0]), 2, 1);
        SIMT_LAUNCH(count_down, (2, 32, 0, streams[1]));
    }
    simt_counters stores, loops;
    cr_assert_eq(simt_profile_read(SIMT_KERNEL_HANDLE(store_shared), &stores), SIMT_OK);
    cr_assert_eq(simt_profile_read(SIMT_KERNEL_HANDLE(count_down), &loops), SIMT_OK);
    EXPECT_COUNT(stores, bank_conflicts, 3 * LAUNCHES);
    EXPECT_COUNT(stores, branches, 0);
    EXPECT_COUNT(loops, branches, 2 * 4 * LAUNCHES);
    EXPECT_COUNT(loops, bank_conflicts, 0);
    for (int i = 0; i < 2; i++)
        simt_stream_destroy(streams[i]);
}

Test(reading, what_was_not_profiled_is_an_error_and_not_zeros)
{
    simt_counters got;
    cr_expect_eq(simt_profile_read(NULL, &got), SIMT_ERROR_INVALID_VALUE);
    cr_assert_eq(SIMT_LAUNCH(widths, (1, 32), (const point *)in.floats), SIMT_OK);
    cr_expect_eq(simt_profile_read(SIMT_KERNEL_HANDLE(tally), &got), SIMT_ERROR_INVALID_VALUE);
    cr_expect(strstr(simt_last_error_message(), "no launch of tally"));
    cr_expect_eq(simt_profile_read_line(NULL, __FILE__, WIDTHS_LINE, &got), SIMT_OK);
    cr_expect_eq(simt_profile_read_line(NULL, __FILE__, 1, &got), SIMT_ERROR_INVALID_VALUE);
    cr_expect_eq(simt_profile_read_line(NULL, "counts.c", WIDTHS_LINE, &got),
                 SIMT_ERROR_INVALID_VALUE);
    cr_expect_eq(simt_profile_read(NULL, NULL), SIMT_ERROR_INVALID_VALUE);
    simt_get_last_error();
}
