#define BLOCK 256
#define RADIUS CONVOLUTION_RADIUS

BLOCK_OF(BLOCK, 1) void convolution(int n, __constant float *weights, __global const float *restrict in,
                                    __global float *restrict out)
{
    __local float tile[BLOCK + 2 * RADIUS];
    int t = THREAD(0), i = GLOBAL(0);
    tile[t] = i - RADIUS >= 0 && i - RADIUS < n ? in[i - RADIUS] : 0;
    if (t < 2 * RADIUS)
        tile[t + BLOCK] = i - RADIUS + BLOCK < n ? in[i - RADIUS + BLOCK] : 0;
    SYNC();

    float sum = 0;
#pragma unroll
    for (int k = 0; k < CONVOLUTION_TAPS; k++)
        sum += weights[k] * tile[t + k];
    if (i < n)
        out[i] = sum;
}
