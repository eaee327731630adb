// PoCL vectorises across work-items. Unrolled by 4, the inner loop runs several times as fast as it
// does rolled or unrolled in full.
#define MATMUL(name, TILE)                                                                  \
    BLOCK_OF(TILE, TILE) void name(int n, __global const float *restrict a,                 \
                                   __global const float *restrict b,                        \
                                   __global float *restrict c)                              \
    {                                                                                       \
        __local float a_tile[TILE][TILE], b_tile[TILE][TILE];                               \
        size_t tx = get_local_id(0), ty = get_local_id(1);                                  \
        size_t column = get_global_id(0), row = get_global_id(1);                           \
        float sum = 0;                                                                      \
        for (int phase = 0; phase < n; phase += TILE) {                                     \
            a_tile[ty][tx] = row < n && phase + tx < n ? a[row * n + phase + tx] : 0;       \
            b_tile[ty][tx] = phase + ty < n && column < n ? b[(phase + ty) * n + column] : 0; \
            SYNC();                                                                         \
            _Pragma("unroll 4") for (int k = 0; k < TILE; k++)                              \
                sum += a_tile[ty][k] * b_tile[k][tx];                                       \
            SYNC();                                                                         \
        }                                                                                   \
        if (row < n && column < n)                                                          \
            c[row * n + column] = sum;                                                      \
    }

MATMUL(matmul16, 16)
MATMUL(matmul32, 32)
