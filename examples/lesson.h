/* What the lessons have in common: error checks and a stopwatch. */
#ifndef SIMT_EXAMPLES_LESSON_H
#define SIMT_EXAMPLES_LESSON_H

#include <simt/kernel.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Each lesson verifies what it claims. */
static inline void require(bool holds, const char *claim)
{
    if (!holds) {
        fprintf(stderr, "not true: %s\n", claim);
        exit(1);
    }
}

static inline void check(simt_status status)
{
    if (status != SIMT_OK) {
        fprintf(stderr, "%s\n", simt_last_error_message());
        exit(1);
    }
}

/* Takes the status of a launch, and waits for it. */
static inline void finish(simt_status launched)
{
    check(launched);
    check(simt_synchronize());
}

static inline int worker_count(void)
{
    simt_device_properties device;
    check(simt_get_device_properties(&device));
    return device.workers;
}

static inline double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The shortest of a few runs of a statement: other programs can only add to a time. */
#define BEST_SECONDS(statement)                                   \
    __extension__({                                               \
        double best_time = INFINITY;                              \
        for (int attempt = 0; attempt < 5; attempt++) {           \
            double started = seconds_now();                       \
            statement;                                            \
            best_time = fmin(best_time, seconds_now() - started); \
        }                                                         \
        best_time;                                                \
    })

/* Work whose cost is in proportion to `steps`, and its scalar twin. */
SIMT_DEVICE vuint churn(vuint x, int steps)
{
    for (int step = 0; step < steps; step++)
        x = (x ^ x >> 7) * 2654435761U + 1;
    return x;
}

static inline unsigned churn_one(unsigned x, int steps)
{
    for (int step = 0; step < steps; step++)
        x = (x ^ x >> 7) * 2654435761U + 1;
    return x;
}

#endif
