/* Kernels with one well-known flaw each. The page in the manual is made from this file. */
#include <simt/kernel.h>

enum { N = 256 };

SIMT_KERNEL(reduce, (const float *, in), (float *, sums))
{
    SHARED(float, partial, 256);
    vint t = threadIdx.x;
    STORE(partial, t, LOAD(in, blockIdx.x * 256 + t));
    for (int step = 1; step < 256; step *= 2) {
        __syncthreads();
        vint i = 2 * step * t;
        IF (i < 256) {
            STORE(partial, i, LOAD(partial, i) + LOAD(partial, i + step));
        }
    }
    IF (t == 0) {
        STORE(sums, blockIdx.x, LOAD(partial, 0));
    }
}

SIMT_KERNEL(transpose, (const float *, in), (float *, out))
{
    SHARED(float, tile, 32 * 32);
    vint x = threadIdx.x, y = threadIdx.y;
    int left = blockIdx.x * 32, top = blockIdx.y * 32;
    STORE(tile, y * 32 + x, LOAD(in, (top + y) * N + left + x));
    __syncthreads();
    vfloat turned = LOAD(tile, x * 32 + y);
    STORE(out, (left + y) * N + top + x, turned);
}

SIMT_KERNEL(columns, (const float *, in), (float *, out))
{
    STORE(out, threadIdx.x * N + blockIdx.x, LOAD(in, blockIdx.x * N + threadIdx.x));
}

SIMT_KERNEL(copy, (const float *, in), (float *, out))
{
    STORE(out, threadIdx.x, LOAD(in, threadIdx.x));
}

SIMT_KERNEL(mandelbrot, (int *, counts))
{
    vfloat re = to_float(threadIdx.x) * (3.0f / N) - 2, im = splat(blockIdx.x * (1.2f / N));
    vfloat x = re, y = im;
    vint count = splat(0);
    WHILE ((x * x + y * y < 4) & (count < 40)) {
        vfloat next = x * x - y * y + re;
        SET(y, 2 * x * y + im);
        SET(x, next);
        SET(count, count + 1);
    }
    STORE(counts, blockIdx.x * N + threadIdx.x, count);
}

SIMT_KERNEL(total, (const int *, counts), (int *, sum))
{
    atomicAdd(sum, 0, LOAD(counts, blockIdx.x * N + threadIdx.x));
}

int main(void)
{
    float *in = simt_malloc(N * N * sizeof *in), *out = simt_malloc(N * N * sizeof *out);
    int *counts = simt_malloc(N * N * sizeof *counts), sum = 0;
    simt_memset(in, 0, N * N * sizeof *in);
    SIMT_LAUNCH(reduce, (N, 256), in, out);
    SIMT_LAUNCH(transpose, (SIMT_DIM(N / 32, N / 32), SIMT_DIM(32, 32)), in, out);
    SIMT_LAUNCH(columns, (N, N), in, out);
    SIMT_LAUNCH(copy, (1, N), in + 4, out);
    SIMT_LAUNCH(mandelbrot, (N, N), counts);
    SIMT_LAUNCH(total, (N, N), counts, &sum);
    return simt_synchronize() != SIMT_OK;
}
