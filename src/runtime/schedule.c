#include "runtime/schedule.h"

enum {
    /* A contended claim costs as much as some 30 empty blocks. */
    MAX_BATCH = 256,
    /* So that work bunched in a small part of the grid still spreads. */
    MIN_BATCHES_PER_SEAT = 32,
    /* A batch takes at most this fraction of a seat's share of what is left. */
    TAIL_DIVISOR = 4,
    SHUFFLE_ROUNDS = 4,
};

static uint64_t clamp(uint64_t value, uint64_t low, uint64_t high)
{
    return value < low ? low : value > high ? high : value;
}

void simt_dealer_init(simt_dealer *dealer, uint64_t units, const simt_settings *settings)
{
    uint64_t seats = clamp(units, 1, (uint64_t)settings->workers);
    dealer->units = units;
    dealer->seats = (int)seats;
    dealer->schedule = settings->schedule;
    dealer->seed = settings->seed;
    dealer->largest_batch = clamp(units / (seats * MIN_BATCHES_PER_SEAT), 1, MAX_BATCH);
    atomic_init(&dealer->dealt, 0);
}

static uint64_t claim(simt_dealer *dealer, uint64_t count)
{
    return atomic_fetch_add_explicit(&dealer->dealt, count, memory_order_relaxed);
}

static simt_batch next_in_order(simt_dealer *dealer)
{
    uint64_t first = atomic_load_explicit(&dealer->dealt, memory_order_relaxed);
    if (first >= dealer->units)
        return (simt_batch){0, 0};
    /* A lone worker has nobody to share with. */
    uint64_t count = dealer->units;
    if (dealer->seats > 1) {
        uint64_t share = (dealer->units - first) / ((uint64_t)dealer->seats * TAIL_DIVISOR);
        count = clamp(share, 1, dealer->largest_batch);
    }
    first = claim(dealer, count);
    if (first >= dealer->units)
        return (simt_batch){0, 0};
    return (simt_batch){first, clamp(dealer->units - first, 1, count)};
}

static simt_batch next_static_run(simt_dealer *dealer)
{
    uint64_t runs = (uint64_t)dealer->seats;
    uint64_t run = claim(dealer, 1);
    if (run >= runs)
        return (simt_batch){0, 0};
    uint64_t length = dealer->units / runs;
    uint64_t longer_runs = dealer->units % runs;
    return (simt_batch){run * length + clamp(run, 0, longer_runs), length + (run < longer_runs)};
}

/* SplitMix64's output function. */
static uint64_t hash(uint64_t x)
{
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

/* A permutation of 0 to units - 1 that needs no table: a Feistel network permutes the next even
 * power of two, and is applied again while its result is out of range. */
static uint64_t shuffle(uint64_t unit, uint64_t units, uint64_t seed)
{
    int half_bits = (65 - __builtin_clzll(units)) / 2;
    uint64_t half_mask = ((uint64_t)1 << half_bits) - 1;
    do {
        uint64_t key = seed;
        for (int round = 0; round < SHUFFLE_ROUNDS; round++) {
            key = hash(key);
            uint64_t low = unit & half_mask;
            unit = low << half_bits | ((unit >> half_bits ^ hash(low ^ key)) & half_mask);
        }
    } while (unit >= units);
    return unit;
}

static simt_batch next_at_random(simt_dealer *dealer)
{
    uint64_t turn = claim(dealer, 1);
    if (turn >= dealer->units)
        return (simt_batch){0, 0};
    return (simt_batch){shuffle(turn, dealer->units, dealer->seed), 1};
}

simt_batch simt_dealer_next(simt_dealer *dealer)
{
    switch (dealer->schedule) {
    case SIMT_SCHEDULE_STATIC:
        return next_static_run(dealer);
    case SIMT_SCHEDULE_RANDOM:
        return next_at_random(dealer);
    default:
        return next_in_order(dealer);
    }
}
