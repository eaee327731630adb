#include "elsewhere.h"

#include <simt/kernel.h>

SIMT_KERNEL(add_up, (char, tiny), (bundle, big), (float, real), (long long, wide), (double *, sum))
{
    tiny++; /* Each warp has its own copy. */
    sum[warpIdx] = tiny + big.tag + big.values[39] + real + (double)wide;
}

static SIMT_KERNEL(namesake, (int *, result))
{
    SHARED(int, cells, 1000);
    cells[999] = 2;
    *result = cells[999];
}

simt_status launch_other_namesake(int *result)
{
    return SIMT_LAUNCH(namesake, (1, 1), result);
}
