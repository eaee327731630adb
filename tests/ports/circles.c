/* Translucent circles, drawn in order. Each block lists those near its tile by ballot. */
#include "port.h"

enum { SIDE = 40, CIRCLES = 300, TILE = 16, THREADS = TILE * TILE, WARPS = THREADS / 32 };

typedef struct circle {
    float x, y, radius, shade;
} circle;

typedef struct pixel {
    float shade, layers;
} pixel;

SIMT_KERNEL(render, (const circle *, circles), (pixel *, image))
{
    SHARED(int, list, THREADS);
    SHARED(int, warp_counts, WARPS);
    vint t = threadIdx.y * TILE + threadIdx.x;
    vint x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    float left = (float)(blockIdx.x * TILE), top = (float)(blockIdx.y * TILE);
    vfloat shade = splat(1.0f), layers = splat(0.0f);
    for (int first = 0; first < CIRCLES; first += THREADS) {
        vint i = first + t, is_near = splat(0);
        IF (i < CIRCLES) {
            vfloat dx = LOAD_FIELD(circles, i, x) - left, dy = LOAD_FIELD(circles, i, y) - top;
            vfloat r = LOAD_FIELD(circles, i, radius);
            SET(is_near, (dx + r >= 0) & (dx - r < TILE) & (dy + r >= 0) & (dy - r < TILE));
        }
        unsigned ballot = __ballot_sync(0xffffffff, is_near);
        IF (laneIdx == 0) {
            STORE(warp_counts, t / 32, __popc(ballot));
        }
        __syncthreads();

        vint before = splat(0), total = splat(0);
        for (int warp = 0; warp < WARPS; warp++) {
            vint count = LOAD(warp_counts, warp);
            before += select(warp < t / 32, count, 0);
            total += count;
        }
        IF (is_near) {
            STORE(list, before + __popc(ballot & ((1U << to_uint(laneIdx)) - 1)), i);
        }
        __syncthreads();

        FOR (int k = 0, k < total, k++) {
            vint j = LOAD(list, k);
            vfloat dx = LOAD_FIELD(circles, j, x) - to_float(x);
            vfloat dy = LOAD_FIELD(circles, j, y) - to_float(y);
            vfloat r = LOAD_FIELD(circles, j, radius);
            IF (dx * dx + dy * dy <= r * r) {
                SET(shade, 0.5f * (shade + LOAD_FIELD(circles, j, shade)));
                SET(layers, layers + 1);
            }
        }
        __syncthreads();
    }
    IF ((x < SIDE) & (y < SIDE)) {
        STORE_FIELD(image, y * SIDE + x, shade, shade);
        STORE_FIELD(image, y * SIDE + x, layers, layers);
    }
}

static pixel render_in_c(const circle *circles, int x, int y)
{
    pixel result = {1, 0};
    for (const circle *c = circles; c < circles + CIRCLES; c++) {
        float dx = c->x - (float)x, dy = c->y - (float)y;
        if (dx * dx + dy * dy <= c->radius * c->radius)
            result = (pixel){0.5f * (result.shade + c->shade), result.layers + 1};
    }
    return result;
}

int main(void)
{
    circle *circles = simt_malloc(CIRCLES * sizeof *circles);
    pixel *image = simt_malloc(SIDE * SIDE * sizeof *image);
    static pixel expected[SIDE * SIDE];
    for (int i = 0; i < CIRCLES; i++) {
        circles[i].x = (float)random_below(SIDE);
        circles[i].y = (float)random_below(SIDE);
        circles[i].radius = (float)(1 + random_below(8));
        circles[i].shade = random_fraction();
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        expected[i] = render_in_c(circles, i % SIDE, i / SIDE);

    int tiles = (SIDE + TILE - 1) / TILE;
    SIMT_LAUNCH(render, (SIMT_DIM(tiles, tiles), SIMT_DIM(TILE, TILE)), circles, image);
    require_close("image", image, expected, 2 * SIDE * SIDE, SIMT_ELEMENT_FLOAT, 1e-6);
    return 0;
}
