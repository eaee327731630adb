/* Blocks of every shape, with indices written as users write them. The engine compiles a kernel
 * apart for some shapes, and there the optimiser knows an index's pattern beforehand. */
#include "harness.h"

static const simt_dim shapes[] = {
    {1, 1, 1},   {31, 1, 1}, {32, 1, 1},  {33, 1, 1},   {64, 1, 1}, {96, 2, 1},  {1024, 1, 1},
    {32, 32, 1}, {32, 2, 3}, {16, 1, 1},  {16, 2, 1},   {16, 3, 1}, {16, 16, 1}, {16, 1, 2},
    {16, 3, 2},  {16, 4, 4}, {48, 2, 1},  {8, 8, 1},    {8, 4, 2},  {4, 4, 64},  {1, 1024, 1},
    {1, 1, 64},  {7, 5, 3},  {17, 15, 1}, {1023, 1, 1},
};
#define EACH_SHAPE(block) \
    for (const simt_dim *block = shapes; block < shapes + COUNT_OF(shapes); block++)

enum { THREAD_X, THREAD_Y, THREAD_Z, LANE, PLACE, VISITS, FACTS };

static SIMT_KERNEL(introduce, (int *, facts))
{
    int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    vint thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    vint first = (block * blockDim.x * blockDim.y * blockDim.z + thread) * FACTS;
    int place = blockIdx.x | blockIdx.y << 4 | blockIdx.z << 8 | warpIdx << 12;
    const vint known[] = {threadIdx.x, threadIdx.y, threadIdx.z, laneIdx, splat(place)};
    for (volatile int fact = 0; fact < VISITS; fact++)
        STORE(facts, first + fact, known[fact]);
    atomicAdd(facts, first + VISITS, 1);
}

Test(shapes, every_thread_runs_once_and_knows_its_place)
{
    EACH_SHAPE (block) {
        int width = (int)block->x, height = (int)block->y, threads = width * height * (int)block->z;
        int *facts = before_guard_page(12 * sizeof(int) * threads * FACTS);
        RUN(introduce, (SIMT_DIM(2, 3, 2), *block), facts);
        for (int i = 0; i < 12 * threads; i++, facts += FACTS) {
            int t = i % threads, b = i / threads;
            CHECK(facts[THREAD_X] == t % width && facts[THREAD_Y] == t / width % height &&
                      facts[THREAD_Z] == t / width / height && facts[LANE] == t % 32 &&
                      facts[PLACE] == (b % 2 | b / 2 % 3 << 4 | b / 6 << 8 | t / 32 << 12) &&
                      facts[VISITS] == 1,
                  "thread %d in blocks of %dx%dx%lld", i, width, height, block->z);
        }
    }
}

/* Each is within an array of width * height elements, for x and y within those. */
/* clang-format off */
#define PATTERNS(F)                      \
    F(y * width + x)                     \
    F(x)                                 \
    F(y)                                 \
    F(x * height + y)                    \
    F(width * height - 1 - x)            \
    F(y * width + (x >> 1))              \
    F(y * width + min(x + 1, width - 1)) \
    F(height - 1)                        \
    F(to_uint(y * width + x))            \
    F(to_long(y) * width + to_long(x))
/* clang-format on */

static SIMT_KERNEL(sample, (int, width), (int, height), (const unsigned *, words),
                   (const uint8_t *, bytes), (unsigned *, rows), (double *, columns))
{
    vint x = blockIdx.x * blockDim.x + threadIdx.x;
    vint y = (blockIdx.y * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y;
    IF ((x < width) & (y < height)) {
        vuint sum = to_uint(LOAD(bytes, y * width + x));
#define ADD_LOADED(index) sum = sum * 31 + LOAD(words, index);
        PATTERNS(ADD_LOADED)
        STORE(rows, y * width + x, sum);
        STORE(columns, x * height + y, sum);
    }
}

static unsigned sample_of(int x, int y, int width, int height, const unsigned *words, unsigned sum)
{
#define ADD_ELEMENT(index) sum = sum * 31 + words[to_int(index)[0]];
    PATTERNS(ADD_ELEMENT)
    return sum;
}

static void check_sampling(simt_dim block, int width, int height)
{
    size_t count = (size_t)width * height;
    unsigned *words = before_guard_page(4 * count), *rows = before_guard_page(4 * count);
    uint8_t *bytes = before_guard_page(count);
    double *columns = before_guard_page(8 * count);
    for (size_t i = 0; i < count; i++) {
        words[i] = (unsigned)random_bits(&seed);
        bytes[i] = (uint8_t)random_bits(&seed);
    }
    simt_dim grid = SIMT_DIM(width / block.x + 1, height / (block.y * block.z) + 1);
    RUN(sample, (grid, block), width, height, words, bytes, rows, columns);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            unsigned want = sample_of(x, y, width, height, words, bytes[y * width + x]);
            CHECK(rows[y * width + x] == want && columns[x * height + y] == want,
                  "(%d, %d) of %dx%d in blocks of %lldx%lldx%lld", x, y, width, height, block.x,
                  block.y, block.z);
        }
    }
}

Test(shapes, affine_indices_stop_at_the_edges)
{
    EACH_SHAPE (block) {
        check_sampling(*block, 64, 8);
        check_sampling(*block, 75, 9);
        check_sampling(*block, 1, 1);
    }
}

/* The index steps from UINT32_MAX to 0, or from INT32_MAX on, within a warp. */
static SIMT_KERNEL(wrap, (unsigned, start), (const int *, in), (const int *, far), (int *, out))
{
    vuint i = start + to_uint(threadIdx.x);
    IF (i < 1024) {
        STORE(out, i, LOAD(in, i) + LOAD(far, i + 0x7ffffff8u));
    }
}

Test(shapes, unsigned_indices_wrap)
{
    EACH_SHAPE (block) {
        int *in = (int *)map_guarded(NULL, page_bytes()),
            *out = (int *)map_guarded(NULL, page_bytes());
        for (int i = 0; i < 1024; i++)
            in[i] = i + 1;
        for (unsigned back = 0; back < 40; back += 5) {
            RUN(wrap, (1, *block), -back, in, in - 0x7ffffff8, out);
            for (int i = 0; i < 1024; i++) {
                CHECK(out[i] == (i < block->x - back ? 2 * in[i] : 0), "%d, from -%u", i, back);
                out[i] = 0;
            }
        }
    }
}
