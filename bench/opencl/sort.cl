// Without shuffles, a thread for each pair is faster than one for each key.
#define STRETCH 512
#define BLOCK (STRETCH / 2)

void meet(__local int *keys, int pattern, int upper)
{
    int low = 2 * THREAD(0) - (THREAD(0) & (upper - 1));
    int a = keys[low], b = keys[low ^ pattern];
    keys[low] = min(a, b);
    keys[low ^ pattern] = max(a, b);
    SYNC();
}

void load(__local int *keys, int n, __global const int *in)
{
    int t = THREAD(0), i = GROUP(0) * STRETCH + t;
    keys[t] = i < n ? in[i] : INT_MAX;
    keys[t + BLOCK] = i + BLOCK < n ? in[i + BLOCK] : INT_MAX;
    SYNC();
}

void store(__local int *keys, int n, __global int *out)
{
    int t = THREAD(0), i = GROUP(0) * STRETCH + t;
    if (i < n)
        out[i] = keys[t];
    if (i + BLOCK < n)
        out[i + BLOCK] = keys[t + BLOCK];
}

BLOCK_OF(BLOCK, 1) void sort_stretches(int n, __global const int *in, __global int *out)
{
    __local int keys[STRETCH];
    load(keys, n, in);
    for (int run = 1; run < STRETCH; run *= 2)
        for (int reach = run; reach > 0; reach /= 2)
            meet(keys, reach == run ? 2 * run - 1 : reach, reach);
    store(keys, n, out);
}

BLOCK_OF(BLOCK, 1) void finish_merge(int n, __global int *sorted)
{
    __local int keys[STRETCH];
    load(keys, n, sorted);
    for (int reach = BLOCK; reach > 0; reach /= 2)
        meet(keys, reach, reach);
    store(keys, n, sorted);
}

BLOCK_OF(STRETCH, 1) void sort_far(int n, __global int *keys, int pattern, int upper)
{
    int low = 2 * GLOBAL(0) - (GLOBAL(0) & (upper - 1));
    int high = low ^ pattern;
    if (high < n) {
        int a = keys[low], b = keys[high];
        keys[low] = min(a, b);
        keys[high] = max(a, b);
    }
}
