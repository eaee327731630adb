#define BLOCK HISTOGRAM_BINS
#define PER_BLOCK (64 * BLOCK)

BLOCK_OF(BLOCK, 1) void histogram(int n, __global const uchar *bytes, __global uint *bins)
{
    __local uint own_bins[HISTOGRAM_BINS];
    own_bins[THREAD(0)] = 0;
    SYNC();
    int first = GROUP(0) * PER_BLOCK;
    int end = min(first + PER_BLOCK, n);
    for (int i = first + THREAD(0); i < end; i += BLOCK)
        atomic_inc(&own_bins[bytes[i]]);
    SYNC();
    atomic_add(&bins[THREAD(0)], own_bins[THREAD(0)]);
}
