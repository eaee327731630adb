/* What the benchmarks and comparisons have in common. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "profile/profile.h"
#include "registry.h"

#include <jansson.h>
#include <stdio.h>

/* Those whom simt is timed against. */
typedef enum bench_peer {
    BENCH_SCALAR,
    BENCH_ISPC, /* Its fastest target for the kernel at hand. */
    BENCH_ISPC_NATURAL,
    BENCH_POCL,
    BENCH_LOOP, /* A plain loop that the compiler vectorises, on the same threads. */
    BENCH_ONE_WORKER,
    BENCH_PEERS
} bench_peer;

/* One row of the gallery. */
typedef struct bench_item {
    const char *lesson;
    const gallery_row *row;
} bench_item;

typedef struct bench_settings {
    const bench_item *items;
    size_t item_count;
    const char *isa;
    simt_device_properties device;
    bool small;
    double seconds; /* For each contender. */
    bool against[BENCH_PEERS];
    const char *picture_folder; /* Or NULL. */
    FILE *text;                 /* Where tables go. */
} bench_settings;

/* Each of these runs a benchmark, prints its table and adds its keys to `report`. It returns false,
 * having said why, if a result was wrong or a file could not be written. */
bool bench_verify(const bench_settings *settings, json_t *report);
bool bench_gallery(const bench_settings *settings, const char *html, const char *svg,
                   json_t *report);
bool bench_overheads(const bench_settings *settings, json_t *report);
bool bench_schedules(const bench_settings *settings, json_t *report);
/* The checker prints its findings as the process exits, and then sets a failing status. */
bool bench_check(const bench_settings *settings, json_t *report);
/* Against the ISPC twins for `target`, which must have been built. `exact` sets aside the
 * kernels' tolerances. */
bool bench_compare(const bench_settings *settings, const char *target, bool exact, json_t *report);

/* Runs each item once under the profiler, and reports as it does. */
bool bench_profile(const bench_settings *settings, simt_profile_settings profile);

/* The name and summary of every row. */
void bench_list(FILE *out);
json_t *bench_list_json(void);

/* The keys that every report has: CPU, instruction set, workers and C compiler. */
json_t *bench_new_report(const bench_settings *settings);

/* One line with the same, and with the peers' versions that `report` has by now. */
void bench_describe_machine(const json_t *report, char *line, size_t size);
void bench_print_machine(const bench_settings *settings, const json_t *report);

/* Tells standard error which item has begun, or for `index` past the end that all are done. */
void bench_progress(const bench_settings *settings, size_t index);

/* A launcher with its arguments, to be timed. `workers` resizes the pool first, unless it is 0. */
typedef struct bench_call {
    gallery_launcher *launch;
    const void *arguments;
    int workers;
} bench_call;

simt_contender bench_contender(bench_call *call);
/* The same for a row's scalar reference. */
typedef struct bench_reference_call {
    const gallery_row *row;
    const void *arguments;
} bench_reference_call;

simt_contender bench_reference_contender(bench_reference_call *call);

/* simt_time_contenders, which explains a failure. */
bool bench_time(const simt_contender *contenders, size_t count, double seconds,
                simt_timing *timings);

json_t *bench_timing_json(simt_timing timing);

/* A running geometric mean. Zero is the empty one, whose value is NAN. */
typedef struct bench_mean {
    double log_sum;
    int count;
} bench_mean;

/* Skips NAN. */
void bench_mean_add(bench_mean *mean, double value);
double bench_mean_value(bench_mean mean);

/* JSON has no NAN or infinity: they become null. */
json_t *bench_number(double value);

#endif
