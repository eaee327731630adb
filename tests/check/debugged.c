/* The program that gdb.sh stops in. */
#include <simt/kernel.h>

SIMT_DEVICE void store_odd(SIMT_WARP, int *out, vint i)
{
    IF (i & 1) {
        STORE(out, i, i); /* in the helper */
    }
}

SIMT_KERNEL(walk, (int *, out))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    IF (laneIdx < 8) {
        FOR (vint k = laneIdx, k < 4, k += 4) {
            store_odd(WARP, out, i); /* in the loop */
        }
    }
    ELSE
    {
        STORE(out, i, 0); /* in the else */
    }
    STORE(out, i, 1); /* at the end */
}

int main(void)
{
    static int out[128];
    SIMT_LAUNCH(walk, (2, 64), out);
    return simt_synchronize();
}
