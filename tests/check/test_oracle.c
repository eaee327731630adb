/* Random blocks of accesses and barriers, judged again by comparing every pair of accesses. */
#include "harness.h"

#include <simt/kernel.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCKS = 3, THREADS = 80, STEPS = 7, WORDS = 4096, PROGRAMS = 150 };
enum operation { READ, WRITE, ADD, BARRIER, SYNCWARP };
enum verdict { HAZARD = 1, RACE = 2 };

/* Threads first to last of one block, or of all, access start + thread * stride. */
typedef struct step {
    enum operation operation;
    int block, first, last, start, stride, flip;
} step;

static step steps[STEPS];

static SIMT_KERNEL(perform, (int *, words), (const step *, program))
{
    vint t = threadIdx.x;
    for (int i = 0; i < STEPS; i++) {
        step s = program[i];
        if (s.operation == BARRIER)
            __syncthreads();
        if (s.operation == SYNCWARP)
            __syncwarp();
        if (s.operation > ADD || (s.block >= 0 && s.block != blockIdx.x))
            continue;
        IF ((t >= s.first) & (t <= s.last)) {
            vint at = s.start + (t ^ s.flip) * s.stride;
            if (s.operation == READ)
                LOAD(words, at);
            else if (s.operation == ADD)
                atomicMax(words, at, 0);
            else
                STORE(words, at, 1 + (i * BLOCKS + blockIdx.x) * THREADS + t);
        }
    }
}

static void run_steps(void)
{
    SIMT_LAUNCH(perform, (BLOCKS, THREADS), device_ints(WORDS, 0), steps);
}

static int below(unsigned *seed, int limit)
{
    return rand_r(seed) % limit;
}

static step random_step(unsigned *seed)
{
    static const int strides[] = {0, 1, 1, 1, 2, 33}, starts[] = {0, 0, 0, 1, 32, 100};
    step s = {.operation = below(seed, 5), .block = below(seed, 6) ? 1 : below(seed, 4) - 1};
    s.first = below(seed, 2) ? 0 : below(seed, THREADS);
    s.last = s.first + below(seed, below(seed, 2) ? 3 : 100);
    s.start = starts[below(seed, 6)];
    s.stride = strides[below(seed, 6)];
    s.flip = below(seed, 4) ? 0 : 1;
    return s;
}

static int word_of(int i, int block, int t)
{
    step s = steps[i];
    bool takes_part =
        s.operation <= ADD && (s.block < 0 || s.block == block) && t >= s.first && t <= s.last;
    return takes_part ? s.start + (t ^ s.flip) * s.stride : -1;
}

static bool lies_between(enum operation operation, int i, int j)
{
    while (++i < j)
        if (steps[i].operation == operation)
            return true;
    return false;
}

static int verdict_of_steps(int i, int j)
{
    int verdict = 0;
    if (steps[i].operation == steps[j].operation && steps[i].operation != WRITE)
        return 0;
    for (int a = 0; a < BLOCKS * THREADS; a++) {
        int word = word_of(i, a / THREADS, a % THREADS);
        for (int b = 0; word >= 0 && b < BLOCKS * THREADS; b++) {
            if (a == b || word_of(j, b / THREADS, b % THREADS) != word)
                continue;
            bool same_block = a / THREADS == b / THREADS;
            if (same_block && lies_between(BARRIER, i, j))
                continue;
            if (!same_block || a % THREADS / 32 != b % THREADS / 32)
                verdict |= RACE;
            else if (!lies_between(SYNCWARP, i, j))
                verdict |= HAZARD;
        }
    }
    return verdict;
}

/* A store after an atomic on the same word may be a counter's reset, which the checker allows. */
static bool may_reset_counter(void)
{
    bool has_added = false;
    for (int i = 0; i < STEPS; i++) {
        if (steps[i].operation == WRITE && has_added)
            return true;
        has_added |= steps[i].operation == ADD;
    }
    return false;
}

Test(oracle, verdicts_match_in_any_order)
{
    int tally[4] = {0};
    for (unsigned number = 0, seed = 1; number < PROGRAMS; number++) {
        do {
            for (int i = 0; i < STEPS; i++)
                steps[i] = random_step(&seed);
        } while (may_reset_counter());
        int expected = 0;
        for (int i = 0; i < STEPS; i++)
            for (int j = i; j < STEPS; j++)
                expected |= verdict_of_steps(i, j);
        tally[expected]++;

        const checked_run *run = run_checked(run_steps, 1 + number % 2, number % 5);
        cr_assert_eq(run->status, expected >= RACE, "program %u:\n%s", number, run->text);
        if (expected < RACE)
            cr_assert_eq(json_array_size(run->findings) > 0, expected == HAZARD, "program %u:\n%s",
                         number, run->text);
    }
    cr_assert(tally[0] > 10 && tally[HAZARD] > 10 && tally[RACE] + tally[RACE | HAZARD] > 10);
}
