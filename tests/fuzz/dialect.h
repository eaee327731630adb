/* A generated file is compiled twice: as kernels, and with -DFUZZ_TWINS as plain scalar C. */
#ifndef FUZZ_DIALECT_H
#define FUZZ_DIALECT_H

#include "fuzz.h"

#ifdef FUZZ_TWINS

#include "scalar.h"

#define NOT(condition) !(condition)
#define FUZZ_KERNEL(name) static void name(const fuzz_input *in, fuzz_output *out, unsigned knob)
#define FUZZ_CASES(first, count) fuzz_twin *const fuzz_twins[]

#else

#include <simt/kernel.h>

#define NOT(condition) ~(condition)
#define FUZZ_KERNEL(name)                                                                          \
    SIMT_DECLARE_KERNEL(name, (const fuzz_input *, in), (fuzz_output *, out), (unsigned, knob));   \
    static simt_status name(simt_dim grid, simt_dim block, const fuzz_input *in, fuzz_output *out, \
                            unsigned knob)                                                         \
    {                                                                                              \
        return SIMT_LAUNCH(name, (grid, block), in, out, knob);                                    \
    }                                                                                              \
    SIMT_KERNEL(name, (const fuzz_input *, in), (fuzz_output *, out), (unsigned, knob))
#define FUZZ_CASES(first, count)                                \
    const unsigned fuzz_first_seed = first, fuzz_count = count; \
    fuzz_launcher *const fuzz_launchers[]

#endif

/* Macros and not variables, so that the engine sees each index as users write it. */
#define BLOCK_THREADS (blockDim.x * blockDim.y * blockDim.z)
#define BLOCK (blockIdx.y * gridDim.x + blockIdx.x)
#define LOCAL_ID ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x)
#define GLOBAL_ID (BLOCK * BLOCK_THREADS + LOCAL_ID)
#define COLUMN (blockIdx.x * blockDim.x + threadIdx.x)
#define ROW ((blockIdx.y * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y)
#define WIDE (in->wide + FUZZ_REACH)
#define WIDTH (gridDim.x * blockDim.x)
#define HEIGHT (gridDim.y * blockDim.y * blockDim.z)

/* Processors disagree on the bits of a NaN. */
#define BITS_OF(x) select((x) == (x), __float_as_uint(x), 1u)

#define HELPER_PARAMETERS \
    SIMT_WARP, const fuzz_input *in, fuzz_output *out, unsigned knob, unsigned *tile
#define HELPER_ARGUMENTS WARP, in, out, knob, tile

#endif
