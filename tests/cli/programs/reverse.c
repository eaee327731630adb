/* Reverses 64 numbers through shared memory, after a change of directory. Each macro adds a bug. */
#include <simt/kernel.h>

#include <stdio.h>
#include <unistd.h>

static SIMT_KERNEL(reverse, (int *, out))
{
    SHARED(int, tile, 64);
    vint value = threadIdx.x;
#ifdef UNMASKED
    IF (value > 64) {
        value = splat(0);
    }
#endif
    STORE(tile, threadIdx.x, value);
#ifndef RACY
    __syncthreads();
#endif
    STORE(out, threadIdx.x, LOAD(tile, 63 - threadIdx.x));
}

int main(void)
{
    int *out = simt_malloc(64 * sizeof *out);
    if (chdir("/") != 0 || SIMT_LAUNCH(reverse, (1, 64), out) != SIMT_OK ||
        simt_synchronize() != SIMT_OK)
        return 3;
    printf("first=%d\n", out[0]);
    return simt_free(out) != SIMT_OK;
}
