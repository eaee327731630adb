/* Counters by source line. */
#ifndef SIMT_PROFILE_LINES_H
#define SIMT_PROFILE_LINES_H

#include "profile/request.h"

#include <simt/profile.h>

/* Orders a launch's operations as if one worker ran them, so that ties are broken the same way in
 * every run. */
typedef struct simt_moment {
    uint64_t block;
    int warp;
    uint64_t step;
} simt_moment;

typedef struct simt_sample {
    simt_request_cost cost; /* Zeros if there is no sample. */
    simt_moment moment;
    simt_request request;
} simt_sample;

typedef struct simt_line {
    const char *file;
    int number;
    simt_counters counters;
    simt_sample worst[SIMT_SPACE_COUNT];
} simt_line;

typedef struct simt_lines {
    simt_line *items;
    int count, capacity;
} simt_lines;

bool simt_moment_precedes(simt_moment a, simt_moment b);

/* Whether an access is further from its ideal than `sample`, or as far and earlier. */
bool simt_sample_is_outdone(const simt_sample *sample, simt_request_cost cost, simt_moment moment);

/* The index of a line, which is added if it is new. -1 if memory runs out. */
int simt_lines_index(simt_lines *lines, const char *file, int number);

/* Leaves `sum` sorted by file and number. False if memory runs out. */
bool simt_lines_add(simt_lines *sum, const simt_lines *part);

#endif
