/* Seeded random numbers that are the same on every platform. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

/* SplitMix64. Any state is a good seed. */
static inline uint64_t random_bits(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static inline int random_below(uint64_t *state, int limit)
{
    return (int)(random_bits(state) % (uint64_t)limit);
}

static inline double random_between(uint64_t *state, double low, double high)
{
    return low + (high - low) * 0x1p-53 * (double)(random_bits(state) >> 11);
}

/* A random order of 0 to count - 1. */
static inline void random_permutation(uint64_t *state, int *order, int count)
{
    for (int i = 0; i < count; i++) {
        int j = random_below(state, i + 1);
        order[i] = i;
        order[i] = order[j];
        order[j] = i;
    }
}

#endif
