#define MATMUL(name, TILE)                                                                  \
    BLOCK_OF(TILE, TILE) void name(int n, __global const float *restrict a,                 \
                                   __global const float *restrict b,                        \
                                   __global float *restrict c)                              \
    {                                                                                       \
        __local float a_tile[TILE][TILE], b_tile[TILE][TILE];                               \
        int tx = THREAD(0), ty = THREAD(1), column = GLOBAL(0), row = GLOBAL(1);            \
        float sum = 0;                                                                      \
        for (int phase = 0; phase < n; phase += TILE) {                                     \
            a_tile[ty][tx] = row < n && phase + tx < n ? a[row * n + phase + tx] : 0;       \
            b_tile[ty][tx] = phase + ty < n && column < n ? b[(phase + ty) * n + column] : 0; \
            SYNC();                                                                         \
            _Pragma("unroll") for (int k = 0; k < TILE; k++)                                \
                sum += a_tile[ty][k] * b_tile[k][tx];                                       \
            SYNC();                                                                         \
        }                                                                                   \
        if (row < n && column < n)                                                          \
            c[row * n + column] = sum;                                                      \
    }

MATMUL(matmul16, 16)
MATMUL(matmul32, 32)
