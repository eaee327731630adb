/* What the generated kernels, their twins and the program that compares them have in common. */
#ifndef FUZZ_H
#define FUZZ_H

#include <simt/simt.h>

enum {
    FUZZ_MAX_THREADS = 512, /* In a whole grid. */
    FUZZ_INPUTS = 8 * FUZZ_MAX_THREADS,
    FUZZ_REGION = 4 * FUZZ_MAX_THREADS,
    FUZZ_REGIONS = 7,
    FUZZ_REACH = 1 << 19,
    FUZZ_COUNTERS = 8,
};

typedef struct fuzz_input {
    unsigned words[FUZZ_INPUTS];
    float reals[FUZZ_INPUTS];
    int8_t bytes[FUZZ_INPUTS];
    uint64_t longs[FUZZ_INPUTS];
    unsigned wide[2 * FUZZ_REACH]; /* Indexed from its middle. */
    int order[FUZZ_MAX_THREADS];   /* A permutation. */
} fuzz_input;

/* Each region is written through one index pattern, which gives each thread a cell of its own. */
typedef struct fuzz_output {
    unsigned words[FUZZ_REGIONS][FUZZ_REGION];
    uint16_t halves[FUZZ_REGION];
    unsigned counters[FUZZ_COUNTERS];
} fuzz_output;

typedef simt_status fuzz_launcher(simt_dim grid, simt_dim block, const fuzz_input *in,
                                  fuzz_output *out, unsigned knob);
typedef void fuzz_twin(const fuzz_input *in, fuzz_output *out, unsigned knob);

/* Defined by the generated file, the last of them when it is compiled as twins. */
extern const unsigned fuzz_first_seed, fuzz_count;
extern fuzz_launcher *const fuzz_launchers[];
extern fuzz_twin *const fuzz_twins[];

/* Runs a twin over a grid, one thread at a time, each as far as its next barrier. */
void fuzz_run_twin(fuzz_twin *twin, simt_dim grid, simt_dim block, const fuzz_input *in,
                   fuzz_output *out, unsigned knob);

#endif
