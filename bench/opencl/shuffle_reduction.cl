#define BLOCK 256
#define PER_THREAD 32

void add_atomically(volatile __global int *total, float value)
{
    int seen;
    do
        seen = *total;
    while (atomic_cmpxchg(total, seen, as_int(as_float(seen) + value)) != seen);
}

BLOCK_OF(BLOCK, 1) void shuffle_reduction(int n, __global const float *values, __global int *total)
{
    __local float sums[BLOCK];
    int first = GROUP(0) * PER_THREAD * BLOCK + THREAD(0);
    float sum = 0;
#pragma unroll
    for (int k = 0; k < PER_THREAD; k++)
        sum += first + k * BLOCK < n ? values[first + k * BLOCK] : 0;
    TREE(sums, BLOCK, sum, PLUS);
    if (THREAD(0) == 0)
        add_atomically(total, sums[0]);
}
