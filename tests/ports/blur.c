/* A box blur of bytes with clamped edges, straight from memory and through a shared tile. */
#include "port.h"

enum { WIDTH = 53, HEIGHT = 35, RADIUS = 2, SPAN = 2 * RADIUS + 1 };
enum { BLOCK = 16, TILE = BLOCK + 2 * RADIUS };

#define CLAMPED_INDEX(x, y) (min(max(y, 0), HEIGHT - 1) * WIDTH + min(max(x, 0), WIDTH - 1))

SIMT_KERNEL(direct, (const uint8_t *, in), (uint8_t *, out))
{
    vint x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    IF ((x >= WIDTH) | (y >= HEIGHT)) {
        RETURN;
    }
    vint sum = splat(0);
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            sum += LOAD(in, CLAMPED_INDEX(x + dx, y + dy));
    STORE(out, y * WIDTH + x, sum / (SPAN * SPAN));
}

SIMT_KERNEL(tiled, (const uint8_t *, in), (uint8_t *, out))
{
    SHARED(uint8_t, tile, TILE * TILE);
    int left = blockIdx.x * BLOCK, top = blockIdx.y * BLOCK;
    FOR (vint i = threadIdx.y * BLOCK + threadIdx.x, i < TILE * TILE, i += BLOCK * BLOCK) {
        vint x = left + i % TILE - RADIUS, y = top + i / TILE - RADIUS;
        STORE(tile, i, LOAD(in, CLAMPED_INDEX(x, y)));
    }
    __syncthreads();
    vint x = left + threadIdx.x, y = top + threadIdx.y;
    IF ((x < WIDTH) & (y < HEIGHT)) {
        vint sum = splat(0);
        for (int dy = 0; dy < SPAN; dy++)
            for (int dx = 0; dx < SPAN; dx++)
                sum += LOAD(tile, (threadIdx.y + dy) * TILE + threadIdx.x + dx);
        STORE(out, y * WIDTH + x, sum / (SPAN * SPAN));
    }
}

static uint8_t blur_in_c(const uint8_t *in, int x, int y)
{
    int sum = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            sum += in[CLAMPED_INDEX(x + dx, y + dy)];
    return (uint8_t)(sum / (SPAN * SPAN));
}

int main(void)
{
    enum { PIXELS = WIDTH * HEIGHT };
    uint8_t *in = simt_malloc(PIXELS), *plain = simt_malloc(PIXELS), *shared = simt_malloc(PIXELS);
    static uint8_t expected[PIXELS];
    for (int i = 0; i < PIXELS; i++)
        in[i] = (uint8_t)random_below(256);
    for (int i = 0; i < PIXELS; i++)
        expected[i] = blur_in_c(in, i % WIDTH, i / WIDTH);

    simt_dim grid = SIMT_DIM((WIDTH + BLOCK - 1) / BLOCK, (HEIGHT + BLOCK - 1) / BLOCK);
    SIMT_LAUNCH(direct, (grid, SIMT_DIM(BLOCK, BLOCK)), in, plain);
    SIMT_LAUNCH(tiled, (grid, SIMT_DIM(BLOCK, BLOCK)), in, shared);
    require_close("direct", plain, expected, PIXELS, SIMT_ELEMENT_UINT8, 0);
    require_close("tiled", shared, expected, PIXELS, SIMT_ELEMENT_UINT8, 0);
    return 0;
}
