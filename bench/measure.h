/* Verifying and timing one row of the gallery. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "bench.h"

/* A timing with no runs is of a contender that did not take part. */
typedef struct measurement {
    const gallery_row *row;
    char size[sizeof(gallery_problem){0}.size];
    double work;
    bool verified; /* Every contender's output was right. */
    simt_timing simt;
    simt_timing peers[BENCH_PEERS];
    const char *ispc_target;
    const char *ispc_natural_target;
} measurement;

/* `settings->against` must name only peers that are there. Returns false, having said why, if an
 * output was wrong or its picture could not be saved. A wrong contender is not timed. */
bool measure(const bench_settings *settings, bench_item item, measurement *result);

/* How many times as fast as the peer simt is, or NAN. */
double measurement_ratio(const measurement *result, bench_peer peer);

/* The geometric mean of that. */
double measurement_mean(const measurement *results, size_t count, bench_peer peer,
                        bool same_algorithm_only);

#endif
