#define BLOCK COMPACTION_BLOCK

// Leaves the inclusive sums in sums[0].
void scan(__local int sums[2][BLOCK], int value)
{
    int t = THREAD(0);
    sums[0][t] = value;
    SYNC();
    for (int offset = 1; offset < BLOCK; offset *= 4) {
        sums[1][t] = sums[0][t] + (t >= offset ? sums[0][t - offset] : 0);
        SYNC();
        sums[0][t] = sums[1][t] + (t >= 2 * offset ? sums[1][t - 2 * offset] : 0);
        SYNC();
    }
}

BLOCK_OF(BLOCK, 1) void count(int n, __global const int *values, __global int *counts)
{
    __local int sums[BLOCK];
    TREE(sums, BLOCK, GLOBAL(0) < n && values[GLOBAL(0)] > 0, PLUS);
    if (THREAD(0) == 0)
        counts[GROUP(0)] = sums[0];
}

BLOCK_OF(BLOCK, 1) void offsets(int n, __global int *counts, __global int *kept, int total_at)
{
    __local int sums[2][BLOCK];
    int carry = 0;
    for (int first = 0; first < n; first += BLOCK) {
        int i = first + THREAD(0);
        int value = i < n ? counts[i] : 0;
        scan(sums, value);
        if (i < n)
            counts[i] = carry + sums[0][THREAD(0)] - value;
        carry += sums[0][BLOCK - 1];
        SYNC();
    }
    if (THREAD(0) == 0)
        kept[total_at] = carry;
}

BLOCK_OF(BLOCK, 1) void scatter(int n, __global const int *values, __global const int *starts,
                                __global int *kept)
{
    __local int sums[2][BLOCK];
    int value = GLOBAL(0) < n ? values[GLOBAL(0)] : 0;
    scan(sums, value > 0);
    if (value > 0)
        kept[starts[GROUP(0)] + sums[0][THREAD(0)] - 1] = value;
}
