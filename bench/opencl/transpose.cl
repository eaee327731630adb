#define TILE TRANSPOSE_TILE
#define ROWS 8

BLOCK_OF(TILE, ROWS) void transpose(int width, int height, __global const float *restrict in,
                                    __global float *restrict out)
{
    __local float tile[TILE][TILE + 1];
    int left = GROUP(0) * TILE, top = GROUP(1) * TILE, tx = THREAD(0);
    for (int pass = 0; pass < TILE; pass += ROWS) {
        int ty = THREAD(1) + pass;
        if (left + tx < width && top + ty < height)
            tile[ty][tx] = in[(top + ty) * width + left + tx];
    }
    SYNC();
    for (int pass = 0; pass < TILE; pass += ROWS) {
        int ty = THREAD(1) + pass;
        if (top + tx < height && left + ty < width)
            out[(left + ty) * height + top + tx] = tile[tx][ty];
    }
}
