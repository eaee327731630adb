/* Deals the units of a job (blocks, or pieces of a copy) to workers, without a lock. */
#ifndef SIMT_RUNTIME_SCHEDULE_H
#define SIMT_RUNTIME_SCHEDULE_H

#include "runtime/settings.h"

#include <stdatomic.h>

/* Two lines of x86, whose prefetcher pairs them, and one of Apple's. */
#define SIMT_CACHE_LINE 128

typedef struct simt_batch {
    uint64_t first, count;
} simt_batch;

typedef struct simt_dealer {
    uint64_t units;
    int seats; /* How many workers can be kept busy. */
    simt_schedule schedule;
    uint64_t seed;
    uint64_t largest_batch;
    atomic_uint_fast64_t dealt; /* Units, or runs of a static split. May overshoot. */
} __attribute__((aligned(SIMT_CACHE_LINE))) simt_dealer;

/* `units` is from 1 to 2^63. */
void simt_dealer_init(simt_dealer *dealer, uint64_t units, const simt_settings *settings);

/* Over all callers, hands out each unit once, and after that empty batches. */
simt_batch simt_dealer_next(simt_dealer *dealer);

#endif
