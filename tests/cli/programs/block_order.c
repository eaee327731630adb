/* Prints the order in which blocks ran. */
#include <simt/kernel.h>

#include <stdio.h>

enum { BLOCKS = 10 };

static SIMT_KERNEL(sign_in, (int *, count), (int *, order))
{
    STORE(order, atomicAdd(count, 0, 1), blockIdx.x);
}

int main(void)
{
    int count = 0, order[BLOCKS] = {0};
    if (SIMT_LAUNCH(sign_in, (BLOCKS, 1), &count, order) != SIMT_OK ||
        simt_synchronize() != SIMT_OK)
        return 1;
    for (int i = 0; i < BLOCKS; i++)
        printf("%d", order[i]);
    return 0;
}
