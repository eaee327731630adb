/* Runs each generated kernel in several shapes and on several pool sizes, beside its twin. */
#include "../kernel/random.h"
#include "fuzz.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct shape {
    simt_dim grid, block;
} shape;

static const shape shapes[] = {
    {{3, 1, 1}, {64, 1, 1}}, {{1, 2, 1}, {32, 3, 1}}, {{2, 2, 1}, {16, 4, 1}},
    {{2, 1, 1}, {16, 3, 1}}, {{2, 1, 1}, {8, 4, 2}},  {{3, 2, 1}, {8, 8, 1}},
    {{2, 1, 1}, {8, 6, 1}},  {{3, 1, 1}, {45, 1, 1}}, {{3, 3, 1}, {5, 3, 1}},
    {{2, 1, 1}, {1, 1, 1}},
};
static const int pool_sizes[] = {1, 2, 7};

static fuzz_input input;
static fuzz_output expected, actual;

static void fill_input(uint64_t random)
{
    for (int i = 0; i < FUZZ_INPUTS; i++) {
        input.longs[i] = random_bits(&random);
        input.words[i] = (unsigned)random_bits(&random);
        input.bytes[i] = (int8_t)random_bits(&random);
        input.reals[i] = (float)random_between(&random, -4, 12);
    }
    random_permutation(&random, input.order, FUZZ_MAX_THREADS);
}

static bool outputs_agree(void)
{
    static unsigned want[sizeof expected / sizeof(unsigned)], got[COUNT_OF(want)];
    memcpy(want, &expected, sizeof want);
    memcpy(got, &actual, sizeof got);
    for (size_t i = 0; i < COUNT_OF(want); i++) {
        if (got[i] != want[i]) {
            printf("word %zu of region %zu is %#x, not %#x\n", i % FUZZ_REGION, i / FUZZ_REGION,
                   got[i], want[i]);
            return false;
        }
    }
    return true;
}

static bool matches_twin(unsigned index, const shape *at, unsigned knob)
{
    memset(&expected, 0x5a, sizeof expected);
    memset(&actual, 0x5a, sizeof actual);
    fuzz_run_twin(fuzz_twins[index], at->grid, at->block, &input, &expected, knob);
    if (fuzz_launchers[index](at->grid, at->block, &input, &actual, knob) != SIMT_OK ||
        simt_synchronize() != SIMT_OK) {
        printf("%s\n", simt_last_error_message());
        return false;
    }
    return outputs_agree();
}

static bool matches_in_all_shapes(unsigned index, int workers)
{
    unsigned seed = fuzz_first_seed + index;
    fill_input(seed);
    alarm(300); /* A kernel that never ends must not stall a long run. */
    for (unsigned i = 0; i < COUNT_OF(shapes); i++) {
        const shape *at = &shapes[i];
        if (!matches_twin(index, at, (seed + i) % 8)) {
            printf("FAILED: seed %u, block %lldx%lldx%lld, %d workers\n", seed, at->block.x,
                   at->block.y, at->block.z, workers);
            return false;
        }
    }
    return true;
}

int main(void)
{
    int failures = 0;
    for (unsigned i = 0; i < COUNT_OF(input.wide); i++)
        input.wide[i] = i * 2654435761u;
    for (size_t i = 0; i < COUNT_OF(pool_sizes); i++) {
        if (simt_set_workers(pool_sizes[i]) != SIMT_OK)
            return 1;
        for (unsigned index = 0; index < fuzz_count; index++)
            failures += !matches_in_all_shapes(index, pool_sizes[i]);
    }
    printf("seeds %u to %u: %d failures\n", fuzz_first_seed, fuzz_first_seed + fuzz_count - 1,
           failures);
    return failures != 0;
}
