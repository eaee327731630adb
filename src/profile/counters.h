/* Arithmetic on simt_counters. */
#ifndef SIMT_PROFILE_COUNTERS_H
#define SIMT_PROFILE_COUNTERS_H

#include <simt/profile.h>

#include <jansson.h>

/* Adds the counts, and brings the two means of `sum` up to date. */
void simt_counters_add(simt_counters *sum, const simt_counters *part);

/* Sets a key of `object` for each field. */
void simt_counters_to_json(const simt_counters *counters, json_t *object);

/* 0 if the divisor is. */
static inline double simt_ratio(uint64_t dividend, uint64_t divisor)
{
    return divisor ? (double)dividend / (double)divisor : 0;
}

#endif
