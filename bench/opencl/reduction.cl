#define BLOCK 256
#define PER_THREAD 32

BLOCK_OF(BLOCK, 1) void reduction(int n, __global const uint *values, __global uint *total)
{
    __local uint sums[BLOCK];
    uint sum = 0;
#pragma unroll
    for (int k = 0; k < PER_THREAD; k++) {
        int i = (GROUP(0) * PER_THREAD + k) * BLOCK + THREAD(0);
        if (i < n)
            sum += values[i];
    }
    TREE(sums, BLOCK, sum, PLUS);
    if (THREAD(0) == 0)
        atomic_add(total, sums[0]);
}
