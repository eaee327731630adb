/* Prints what the options of `simt run` came to, as a kernel sees them. */
#include <simt/kernel.h>

#include <stdio.h>

static SIMT_KERNEL(square_error, (float *, x))
{
    vfloat value = LOAD(x, threadIdx.x);
    STORE(x, threadIdx.x, value * value - 1.0f);
}

int main(void)
{
    /* The square is 1 + 2^-11 + 2^-24, whose last term only a fused operation keeps. */
    float x = 1.0f + 0x1p-12f;
    simt_device_properties device;
    if (SIMT_LAUNCH(square_error, (1, 1), &x) != SIMT_OK || simt_synchronize() != SIMT_OK ||
        simt_get_device_properties(&device) != SIMT_OK)
        return 1;
    printf("isa=%s workers=%d %s\n", SIMT_ISA_NAME, device.workers,
           x == 0x1p-11f ? "rounded" : "fused");
    return 0;
}
