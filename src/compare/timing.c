#include <simt/compare.h>
#include <simt/simt.h>

#include "runtime/error.h"
#include "runtime/platform.h"

#include <stdlib.h>
#include <time.h>

enum { TURNS = 5, SAMPLES_PER_TURN = 200, MAX_OVERRUN = 10, MAX_SECONDS = 3600 };

/* A sample is one run, or as many as it takes to dwarf the cost of reading the clock. */
typedef struct record {
    double samples[TURNS * SAMPLES_PER_TURN];
    size_t sample_count;
    size_t runs_per_sample;
    size_t runs;
    double spent;
} record;

static double now(void)
{
    return (double)simt_platform_nanoseconds() * 1e-9;
}

/* Idle threads spin for a while before they sleep, and would take cores from the next contender. */
static void let_threads_settle(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static simt_status take_sample(const simt_contender *contender, record *own, double least_seconds)
{
    double start = now();
    for (size_t run = 0; run < own->runs_per_sample; run++) {
        contender->run(contender->context);
        simt_status status = simt_synchronize();
        if (status != SIMT_OK)
            return status;
    }
    double elapsed = now() - start;
    own->samples[own->sample_count++] = elapsed / (double)own->runs_per_sample;
    own->runs += own->runs_per_sample;
    own->spent += elapsed;
    if (elapsed < least_seconds)
        own->runs_per_sample *= 2;
    return SIMT_OK;
}

static simt_status take_turn(const simt_contender *contender, record *own, int turn, double seconds)
{
    if (contender->prepare)
        contender->prepare(contender->context);
    simt_status status = simt_synchronize();
    let_threads_settle();
    for (int sample = 0; sample < SAMPLES_PER_TURN && status == SIMT_OK; sample++) {
        status = take_sample(contender, own, seconds / (TURNS * SAMPLES_PER_TURN));
        if (own->spent >= seconds * (turn + 1) / (double)TURNS)
            break;
    }
    return status;
}

/* One interruption can use up a contender's time, so a second turn is worth going over for. */
static bool has_turn(const record *own, int turn, double seconds)
{
    return turn == 0 || own->spent < (turn == 1 ? (double)MAX_OVERRUN * seconds : seconds);
}

static int ascending(const void *a, const void *b)
{
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static simt_timing summarize(record *own)
{
    qsort(own->samples, own->sample_count, sizeof *own->samples, ascending);
    double best = own->samples[0];
    double median = own->samples[own->sample_count / 2];
    return (simt_timing){best, best > 0 ? median / best - 1 : 0, own->runs};
}

static simt_status validate(const simt_contender *contenders, size_t count, double seconds,
                            const simt_timing *timings)
{
    if (count == 0 || !contenders || !timings)
        return simt_fail(SIMT_ERROR_INVALID_VALUE,
                         "simt_time_contenders needs at least one contender, and as many timings");
    for (size_t i = 0; i < count; i++)
        if (!contenders[i].run)
            return simt_fail(SIMT_ERROR_INVALID_VALUE,
                             "simt_time_contenders: contender %zu has no function to run", i);
    if (!(seconds >= 0 && seconds <= (double)MAX_SECONDS))
        return simt_fail(SIMT_ERROR_INVALID_VALUE,
                         "simt_time_contenders: %g seconds is not between 0 and %d", seconds,
                         MAX_SECONDS);
    return SIMT_OK;
}

simt_status simt_time_contenders(const simt_contender *contenders, size_t count, double seconds,
                                 simt_timing *timings)
{
    simt_status status = validate(contenders, count, seconds, timings);
    if (status != SIMT_OK)
        return status;
    record *records = calloc(count, sizeof *records);
    if (!records)
        return simt_fail(SIMT_ERROR_OUT_OF_MEMORY, "no memory to time %zu contenders", count);

    for (size_t i = 0; i < count; i++)
        records[i].runs_per_sample = 1;
    for (int turn = 0; turn < TURNS; turn++)
        for (size_t i = 0; i < count && status == SIMT_OK; i++)
            if (has_turn(&records[i], turn, seconds))
                status = take_turn(&contenders[i], &records[i], turn, seconds);
    for (size_t i = 0; i < count && status == SIMT_OK; i++)
        timings[i] = summarize(&records[i]);
    free(records);
    return status;
}
