#define BLOCK 128

BLOCK_OF(BLOCK, 1) void softmax(int columns, __global const float *restrict in,
                                __global float *restrict out)
{
    __local float maxima[BLOCK], sums[BLOCK];
    int first = GROUP(0) * columns + THREAD(0), end = (GROUP(0) + 1) * columns;

    float largest = -INFINITY;
    for (int i = first; i < end; i += BLOCK)
        largest = fmax(largest, in[i]);
    TREE(maxima, BLOCK, largest, fmax);

    float sum = 0;
    for (int i = first; i < end; i += BLOCK) {
        float weight = exp(in[i] - maxima[0]);
        out[i] = weight;
        sum += weight;
    }
    TREE(sums, BLOCK, sum, PLUS);

    float scale = 1 / sums[0];
    for (int i = first; i < end; i += BLOCK)
        out[i] *= scale;
}
