/* Layer normalization: a block's sum in a helper that has its own shared memory and barriers. */
#include "port.h"

#include <math.h>

enum { ROWS = 4, COLUMNS = 1000 };

#define EPSILON 1e-5f

static vfloat warp_sum(SIMT_WARP, vfloat value)
{
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    return value;
}

static vfloat block_sum(SIMT_WARP, vfloat value)
{
    SHARED(float, partial, 32);
    SHARED(float, total, 1);
    vint lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    value = warp_sum(WARP, value);
    IF (lane == 0) {
        STORE(partial, warp, value);
    }
    __syncthreads();
    IF (warp == 0) {
        vfloat sum = splat(0.0f);
        IF (lane < blockDim.x / 32) {
            SET(sum, LOAD(partial, lane));
        }
        sum = warp_sum(WARP, sum);
        IF (lane == 0) {
            STORE(total, 0, sum);
        }
    }
    __syncthreads();
    return LOAD(total, 0);
}

SIMT_KERNEL(normalize, (const float *, in), (const float *, gains), (float *, out))
{
    in += blockIdx.x * COLUMNS;
    out += blockIdx.x * COLUMNS;
    vfloat sum = splat(0.0f), squares = splat(0.0f);
    FOR (vint i = threadIdx.x, i < COLUMNS, i += blockDim.x) {
        SET(sum, sum + LOAD(in, i));
    }
    vfloat mean = block_sum(WARP, sum) / (float)COLUMNS;
    FOR (vint i = threadIdx.x, i < COLUMNS, i += blockDim.x) {
        vfloat gap = LOAD(in, i) - mean;
        SET(squares, squares + gap * gap);
    }
    vfloat scale = rsqrtf(block_sum(WARP, squares) / (float)COLUMNS + EPSILON);
    FOR (vint i = threadIdx.x, i < COLUMNS, i += blockDim.x) {
        STORE(out, i, (LOAD(in, i) - mean) * scale * LOAD(gains, i));
    }
}

static void normalize_in_c(const float *in, const float *gains, float *out)
{
    double mean = 0, variance = 0;
    for (int i = 0; i < COLUMNS; i++)
        mean += (double)in[i] / COLUMNS;
    for (int i = 0; i < COLUMNS; i++)
        variance += (in[i] - mean) * (in[i] - mean) / COLUMNS;
    for (int i = 0; i < COLUMNS; i++)
        out[i] = (float)((in[i] - mean) / sqrt(variance + EPSILON) * gains[i]);
}

int main(void)
{
    enum { COUNT = ROWS * COLUMNS };
    float *in = simt_malloc(COUNT * sizeof *in);
    static float gains[COLUMNS], expected[COUNT];
    for (int i = 0; i < COUNT; i++)
        in[i] = random_fraction();
    for (int i = 0; i < COLUMNS; i++)
        gains[i] = random_fraction();
    for (int row = 0; row < ROWS; row++)
        normalize_in_c(&in[row * COLUMNS], gains, &expected[row * COLUMNS]);

    for (int threads = 32; threads <= 256; threads *= 8) {
        float *out = simt_malloc(COUNT * sizeof *out);
        SIMT_LAUNCH(normalize, (ROWS, threads), in, gains, out);
        require_close("rows", out, expected, COUNT, SIMT_ELEMENT_FLOAT, 1e-4);
    }
    return 0;
}
