/* A first kernel: y = a * x + y, one thread for each element.
 *
 *     simt run examples/saxpy.c */
#include <simt/kernel.h>

#include <stdio.h>

SIMT_KERNEL(saxpy, (int, n), (float, a), (const float *, x), (float *, y))
{
    /* A vint holds one int for each of the warp's 32 threads. */
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    /* Capitals act only in the threads that take the branch. */
    IF (i < n) {
        STORE(y, i, a * LOAD(x, i) + LOAD(y, i));
    }
}

int main(void)
{
    enum { N = 1000000, BLOCK = 256 };
    static float x[N], y[N];
    for (int i = 0; i < N; i++) {
        x[i] = (float)i;
        y[i] = 1.0f;
    }

    /* In CUDA: saxpy<<<(N + BLOCK - 1) / BLOCK, BLOCK>>>(N, 2.0f, x, y) */
    simt_status status = SIMT_LAUNCH(saxpy, ((N + BLOCK - 1) / BLOCK, BLOCK), N, 2.0f, x, y);
    if (status == SIMT_OK)
        status = simt_synchronize();
    if (status != SIMT_OK) {
        fprintf(stderr, "%s\n", simt_last_error_message());
        return 1;
    }

    int wrong = 0;
    for (int i = 0; i < N; i++)
        wrong += y[i] != (float)(2 * i + 1);
    printf("y[%d] = %.0f; %d of %d results are wrong\n", N - 1, y[N - 1], wrong, N);
    return wrong != 0;
}
