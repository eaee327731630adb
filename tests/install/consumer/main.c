/* A user's program, for each way of building against simt. It needs a barrier and a math library.
 */
#include <simt/kernel.h>

#include <stdio.h>

static SIMT_KERNEL(reverse_powers, (float *, out))
{
    SHARED(float, tile, 64);
    STORE(tile, threadIdx.x, powf(to_float(threadIdx.x), 2.0f));
    __syncthreads();
    STORE(out, threadIdx.x, LOAD(tile, 63 - threadIdx.x));
}

int main(void)
{
    float out[64] = {0};
    if (SIMT_LAUNCH(reverse_powers, (1, 64), out) != SIMT_OK || simt_synchronize() != SIMT_OK)
        return 1;
    printf("%.0f on %s\n", (double)out[0], SIMT_ISA_NAME);
    return 0;
}
