#define HEIGHT 32
#define WIDTH 64
#define DEPTH 32
#define UNROLLED _Pragma("unroll") for

BLOCK_OF(32, 8) void matmul_register(int n, __global const float *restrict a,
                                     __global const float *restrict b, __global float *restrict c)
{
    __local float a_tile[HEIGHT][DEPTH], b_tile[DEPTH][WIDTH];
    int tx = THREAD(0), ty = THREAD(1), top = GROUP(1) * HEIGHT, left = GROUP(0) * WIDTH;
    float sums[4][2] = {{0}};
    for (int phase = 0; phase < n; phase += DEPTH) {
        UNROLLED (int i = 0; i < 4; i++) {
            int y = ty + 8 * i;
            a_tile[y][tx] = top + y < n && phase + tx < n ? a[(top + y) * n + phase + tx] : 0;
            UNROLLED (int j = 0; j < 2; j++) {
                int x = tx + 32 * j;
                b_tile[y][x] = phase + y < n && left + x < n ? b[(phase + y) * n + left + x] : 0;
            }
        }
        SYNC();
        _Pragma("unroll 4") for (int k = 0; k < DEPTH; k++)
            UNROLLED (int i = 0; i < 4; i++)
                UNROLLED (int j = 0; j < 2; j++)
                    sums[i][j] += a_tile[ty * 4 + i][k] * b_tile[k][j * 32 + tx];
        SYNC();
    }
    UNROLLED (int i = 0; i < 4; i++) {
        UNROLLED (int j = 0; j < 2; j++) {
            int row = top + ty * 4 + i, column = left + j * 32 + tx;
            if (row < n && column < n)
                c[row * n + column] = sums[i][j];
        }
    }
}
