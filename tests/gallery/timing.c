/* A busy machine can make anything slow, so these assert only lower bounds and order. */
#include <simt/compare.h>
#include <simt/simt.h>

#include <criterion/criterion.h>

#include <math.h>
#include <string.h>
#include <time.h>

typedef struct sleeper {
    char name;
    long nanoseconds;
    size_t runs;
} sleeper;

static char turns[32];

static void sleep_once(void *context)
{
    sleeper *self = context;
    cr_assert_eq(turns[strlen(turns) - 1], self->name, "a run outside its own turn");
    self->runs++;
    if (self->nanoseconds > 0)
        nanosleep(&(struct timespec){.tv_nsec = self->nanoseconds}, NULL);
}

static void note_turn(void *context)
{
    turns[strlen(turns)] = ((sleeper *)context)->name;
}

Test(timing, contenders_take_turns_and_every_run_is_counted)
{
    sleeper a = {'a', 2000000, 0};
    sleeper b = {'b', 4000000, 0};
    simt_contender contenders[] = {{sleep_once, &a, note_turn}, {sleep_once, &b, note_turn}};
    simt_timing timings[2];
    cr_assert_eq(simt_time_contenders(contenders, 2, 1, timings), SIMT_OK);
    cr_expect_eq(strncmp(turns, "abab", 4), 0, "%s", turns);
    cr_expect(timings[0].runs == a.runs && timings[1].runs == b.runs);
    cr_expect(timings[0].best >= 0.002 && timings[1].best >= 0.004);
    cr_expect(timings[0].spread >= 0 && timings[1].spread >= 0);
}

Test(timing, no_time_means_one_run)
{
    sleeper a = {'a', 1000, 0};
    simt_timing timing;
    cr_assert_eq(simt_time_contenders(&(simt_contender){sleep_once, &a, note_turn}, 1, 0, &timing),
                 SIMT_OK);
    cr_expect(a.runs == 1 && timing.runs == 1 && timing.spread == 0);
}

static void stall_at_first(void *context)
{
    sleeper *self = context;
    if (self->runs++ == 0)
        nanosleep(&(struct timespec){.tv_nsec = self->nanoseconds}, NULL);
}

Test(timing, one_stall_does_not_end_a_contenders_runs)
{
    sleeper a = {'a', 600000000, 0};
    simt_timing timing;
    cr_assert_eq(simt_time_contenders(&(simt_contender){stall_at_first, &a, NULL}, 1, 0.5, &timing),
                 SIMT_OK);
    cr_expect_gt(timing.runs, 1);
}

enum { BYTES = 1 << 20 };

typedef struct filler {
    unsigned char bytes[BYTES];
    unsigned char latest;
} filler;

static void queue_fill(void *context)
{
    filler *self = context;
    cr_assert_eq(self->bytes[BYTES - 1], self->latest, "the run before was not waited for");
    simt_memset_async(self->bytes, ++self->latest, BYTES, NULL);
}

Test(timing, a_run_includes_its_queued_work)
{
    static filler fills;
    simt_timing timing;
    cr_assert_eq(
        simt_time_contenders(&(simt_contender){queue_fill, &fills, NULL}, 1, 0.02, &timing),
        SIMT_OK);
    cr_expect_eq(fills.bytes[BYTES - 1], (unsigned char)timing.runs);
}

Test(timing, refuses_bad_arguments)
{
    simt_contender good = {.run = queue_fill};
    simt_timing timing;
    cr_expect_eq(simt_time_contenders(&good, 0, 1, &timing), SIMT_ERROR_INVALID_VALUE);
    cr_expect_eq(simt_time_contenders(&good, 1, 1, NULL), SIMT_ERROR_INVALID_VALUE);
    cr_expect_eq(simt_time_contenders(&(simt_contender){0}, 1, 1, &timing),
                 SIMT_ERROR_INVALID_VALUE);
    cr_expect_eq(simt_time_contenders(&good, 1, NAN, &timing), SIMT_ERROR_INVALID_VALUE);
    cr_expect_eq(simt_time_contenders(&good, 1, 4000, &timing), SIMT_ERROR_INVALID_VALUE);
    cr_expect_not_null(strstr(simt_last_error_message(), "4000 seconds is not between 0 and 3600"));
    simt_get_last_error();
}
