/* LOAD and STORE of every element type by every index type, with indices that the compiler cannot
 * see: all the patterns that an engine might recognise, and near misses of each.
 *
 * Memory is a few islands between pages that fault. They lie where 32-bit indices wrap, so the
 * pointer spans many gigabytes. A lane whose element is not on an island is switched off. */
#include "harness.h"

#include <string.h>

enum { TRIALS = 2500, MAX_ISLAND_BYTES = 2 * 65536 };

static const int64_t centres[] = {0, INT32_MIN, 1LL << 31, 1LL << 32};
enum { ISLANDS = COUNT_OF(centres) };

typedef enum index_type { INDEX_int, INDEX_uint, INDEX_long, INDEX_ulong, INDEX_scalar } index_type;

/* One way to reach memory. Values travel as the bits of their lanes, zero-extended. */
typedef struct way {
    size_t stride, offset, bytes;
    bool is_signed;
    index_type index_type;
    void (*load)(SIMT_WARP, char *base, const vlong *index, vulong *value);
    void (*store)(SIMT_WARP, char *base, const vlong *index, const vulong *value);
} way;

static struct {
    char *base;
    size_t island_bytes;
    int64_t start[ISLANDS]; /* From the base. */
    char model[ISLANDS][MAX_ISLAND_BYTES];
} world;

static void make_world(const way *by)
{
    int64_t page = (int64_t)page_bytes();
    world.island_bytes = 2 * page;
    world.base = map_guarded(NULL, page) - (1LL << 37);
    for (int i = 0; i < ISLANDS; i++) {
        world.start[i] = centres[i] * (int64_t)by->stride - page;
        for (size_t at = 0; at < world.island_bytes; at++)
            world.model[i][at] = (char)random_bits(&seed);
        memcpy(map_guarded(world.base + world.start[i], world.island_bytes), world.model[i],
               world.island_bytes);
    }
}

/* Where the model keeps an element, or NULL if it is on no island. */
static char *model_of(const way *by, int64_t index)
{
    if (index < -(1LL << 40) || index > 1LL << 40)
        return NULL;
    for (int i = 0; i < ISLANDS; i++) {
        int64_t at = index * (int64_t)by->stride + (int64_t)by->offset - world.start[i];
        if (at >= 0 && at + by->bytes <= world.island_bytes)
            return &world.model[i][at];
    }
    return NULL;
}

/* Near an island's middle or one of its shores. */
static int64_t random_start(const way *by)
{
    int64_t radius = (int64_t)(world.island_bytes / 2 / by->stride);
    int64_t start = centres[random_below(&seed, 2) ? 0 : random_below(&seed, ISLANDS)];
    if (random_below(&seed, 3) == 0)
        return start + random_below(&seed, 2 * (int)radius) - radius;
    return start + (random_below(&seed, 3) - 1) * radius + random_below(&seed, 48) - 36;
}

static vlong random_pattern(const way *by)
{
    static const int steps[] = {1, 1, 1, 1, 0, 0, -1, 2, 3, 17, 32, 33};
    static const int widths[] = {32, 32, 32, 16, 16, 16, 8, 4, 2, 1};
    static const int windows[] = {4, 8, 9, 16, 17, 32, 33, 64, 65};
    int step = steps[random_below(&seed, COUNT_OF(steps))];
    int width = widths[random_below(&seed, COUNT_OF(widths))];
    int window = random_below(&seed, 6) ? 1 : windows[random_below(&seed, COUNT_OF(windows))];
    int pitch = random_below(&seed, 2) ? random_below(&seed, 3) : random_below(&seed, 70) - 20;
    bool rows_unrelated = random_below(&seed, 4) == 0;
    int64_t start = random_start(by);
    vlong index;
    EACH_LANE (lane) {
        if (lane > 0 && lane % width == 0)
            start = rows_unrelated ? random_start(by) : start + pitch;
        index[lane] = start + (window > 1 ? random_below(&seed, window) : lane % width * step);
    }
    return index;
}

/* Aligned or not, and so a true butterfly or nearly one. */
static vlong flipped_pattern(const way *by)
{
    int64_t start = random_start(by) & (random_below(&seed, 4) ? -32 : -8);
    return start + (to_long(laneIdx) ^ random_below(&seed, 32));
}

/* The lanes that are on take consecutive elements. */
static vlong packed_pattern(const way *by, uint32_t mask)
{
    int64_t next = random_start(by);
    vlong index;
    EACH_LANE (lane) {
        index[lane] = next;
        next += has_lane(mask, lane);
    }
    return index;
}

static int64_t as_index_type(const way *by, int64_t index)
{
    if (by->index_type == INDEX_int)
        return (int32_t)index;
    return by->index_type == INDEX_uint ? (uint32_t)index : index;
}

/* Signed overflow is undefined, so the engine may take a run of ints not to pass INT32_MAX. */
static bool follows_overflow(const way *by, int64_t index)
{
    return by->index_type == INDEX_int && index < INT32_MIN + 32;
}

/* Returns the mask. Lanes that are off may keep to the pattern, or hold anything. */
static uint32_t random_access(const way *by, vlong *index)
{
    static const int64_t slips[] = {1, -1, 16, 256, 1LL << 31, 1LL << 32, -(1LL << 32)};
    uint32_t mask = random_mask();
    int kind = random_below(&seed, 5);
    *index = kind == 0   ? flipped_pattern(by)
             : kind == 1 ? packed_pattern(by, mask)
                         : random_pattern(by);
    if (random_below(&seed, 3) == 0)
        (*index)[random_below(&seed, 32)] += slips[random_below(&seed, COUNT_OF(slips))];
    bool has_garbage = random_below(&seed, 3) == 0;
    vlong garbage = {0};
    if (has_garbage)
        RANDOMIZE(garbage);
    EACH_LANE (lane) {
        int64_t wanted = has_garbage && !has_lane(mask, lane) ? garbage[lane] : (*index)[lane];
        (*index)[lane] =
            by->index_type == INDEX_scalar && lane > 0 ? (*index)[0] : as_index_type(by, wanted);
        if (!model_of(by, (*index)[lane]) || follows_overflow(by, (*index)[lane]))
            mask &= ~(1u << lane);
    }
    return mask;
}

static uint64_t model_load(const way *by, int64_t index)
{
    uint64_t bits = 0, sign = 1ull << (8 * by->bytes - 1);
    memcpy(&bits, model_of(by, index), by->bytes);
    return by->is_signed && by->bytes < 4 ? (uint32_t)((bits ^ sign) - sign) : bits;
}

static const way *current;

static void try_accesses(SIMT_WARP)
{
    const way *by = current;
    for (int trial = 0; trial < TRIALS; trial++) {
        vlong index;
        vulong loaded = {0}, stored;
        uint32_t mask = random_access(by, &index);
        EACH_LANE (lane)
            stored[lane] = random_bits(&seed);
        IF (in_mask(mask)) {
            by->load(WARP, world.base, &index, &loaded);
            by->store(WARP, world.base, &index, &stored);
        }
        EACH_LANE (lane)
            CHECK(!has_lane(mask, lane) || loaded[lane] == model_load(by, index[lane]),
                  "trial %d, mask %#x, lane %d, index %lld", trial, mask, lane,
                  (long long)index[lane]);
        EACH_LANE (lane) {
            uint64_t bits = stored[lane];
            if (has_lane(mask, lane))
                memcpy(model_of(by, index[lane]), &bits, by->bytes);
        }
        for (int i = 0; i < ISLANDS; i++)
            CHECK(memcmp(world.base + world.start[i], world.model[i], world.island_bytes) == 0,
                  "trial %d, mask %#x, first index %lld", trial, mask, (long long)index[0]);
    }
}

static void check_way(const way *by)
{
    make_world(by);
    current = by;
    run_on_warp(try_accesses);
}

#define to_scalar(index) (index)[0]

/* `lanes` is the type that LOAD must give, and `bits` the unsigned type of its size. */
#define TEST_WAY(name, holder, element, at, lanes, bits, index_type, read, write)                  \
    static void load_##name(SIMT_WARP, char *base, const vlong *index, vulong *value)              \
    {                                                                                              \
        const holder *p = (holder *)base;                                                          \
        __auto_type i = to_##index_type(*index);                                                   \
        __auto_type loaded = read;                                                                 \
        _Static_assert(HAS_TYPE(loaded, lanes), "the type of a load");                             \
        *value = to_ulong((v##bits)loaded);                                                        \
    }                                                                                              \
    static void store_##name(SIMT_WARP, char *base, const vlong *index, const vulong *value)       \
    {                                                                                              \
        holder *p = (holder *)base;                                                                \
        __auto_type i = to_##index_type(*index);                                                   \
        lanes v = (lanes)to_##bits(*value);                                                        \
        write;                                                                                     \
    }                                                                                              \
    Test(access, name)                                                                             \
    {                                                                                              \
        check_way(&(way){sizeof(holder), at, sizeof(element), (element)-1 < 1, INDEX_##index_type, \
                         load_##name, store_##name});                                              \
    }

#define TEST_ARRAY(element, lanes, bits, index_type)                                              \
    TEST_WAY(element##_by_##index_type, element, element, 0, lanes, bits, index_type, LOAD(p, i), \
             STORE(p, i, v))
#define TEST_ARRAYS(...)          \
    TEST_ARRAY(__VA_ARGS__, int)  \
    TEST_ARRAY(__VA_ARGS__, uint) \
    TEST_ARRAY(__VA_ARGS__, long) \
    TEST_ARRAY(__VA_ARGS__, scalar)

TEST_ARRAYS(int8_t, vint, uint)
TEST_ARRAYS(uint8_t, vint, uint)
TEST_ARRAYS(int16_t, vint, uint)
TEST_ARRAYS(uint16_t, vint, uint)
TEST_ARRAYS(float, vfloat, uint)
TEST_ARRAYS(double, vdouble, ulong)
/* The other types move the same bits as one of those. */
TEST_ARRAY(int32_t, vint, uint, ulong)
TEST_ARRAY(uint32_t, vuint, uint, int)
TEST_ARRAY(int64_t, vlong, ulong, int)
TEST_ARRAY(uint64_t, vulong, ulong, ulong)

typedef volatile int volatile_int;
TEST_WAY(volatile_int_by_int, volatile_int, int, 0, vint, uint, int, LOAD(p, i), STORE(p, i, v))

typedef struct point {
    float x, y, z;
} point;
typedef struct record {
    int8_t tag;
    uint16_t count;
    int id;
    double weight;
} record;
typedef struct wrapper {
    int only;
} wrapper;

#define TEST_FIELD(holder, field, lanes, bits, index_type)                              \
    TEST_WAY(holder##_##field##_by_##index_type, holder, __typeof__((holder){0}.field), \
             offsetof(holder, field), lanes, bits, index_type, LOAD_FIELD(p, i, field), \
             STORE_FIELD(p, i, field, v))
TEST_FIELD(point, y, vfloat, uint, int)
TEST_FIELD(point, z, vfloat, uint, uint)
TEST_FIELD(record, tag, vint, uint, int)
TEST_FIELD(record, count, vint, uint, long)
TEST_FIELD(record, id, vint, uint, int)
TEST_FIELD(record, weight, vdouble, ulong, int)
TEST_FIELD(wrapper, only, vint, uint, int)

WARP_TEST(access, stored_values_convert_to_the_element_type)
{
    int whole[32] = {0};
    float real[32] = {0};
    uint8_t byte[32] = {0};
    bool flag[32] = {0};
    STORE(whole, laneIdx, to_float(laneIdx) * 1e8f);
    STORE(real, laneIdx, 3);
    STORE(byte, laneIdx, laneIdx * 20);
    STORE(flag, laneIdx, laneIdx << 8);
    vint flags = LOAD(flag, laneIdx);
    EACH_LANE (lane) {
        CHECK(whole[lane] == (lane < 22 ? (int)((float)lane * 1e8f) : INT32_MAX));
        CHECK(real[lane] == 3 && byte[lane] == lane * 20 % 256 && flags[lane] == (lane != 0));
    }
}

#define TEST_LOCAL_ARRAY(type)                                                         \
    WARP_TEST(access, local_array_of_##type)                                           \
    {                                                                                  \
        v##type array[5] = {0}, model[5] = {0}, loaded = {0};                          \
        for (int trial = 0; trial < 200; trial++) {                                    \
            uint32_t mask = random_mask();                                             \
            vint from, to;                                                             \
            EACH_LANE (lane) {                                                         \
                from[lane] = has_lane(mask, lane) ? random_below(&seed, 5) : 1 << 28;  \
                to[lane] = has_lane(mask, lane) ? random_below(&seed, 5) : -(1 << 28); \
            }                                                                          \
            IF (in_mask(mask)) {                                                       \
                STORE_LOCAL(array, to, laneIdx + 32 * trial);                          \
                SET(loaded, LOAD_LOCAL(array, from));                                  \
            }                                                                          \
            EACH_LANE (lane) {                                                         \
                if (has_lane(mask, lane)) {                                            \
                    model[to[lane]][lane] = lane + 32 * trial;                         \
                    CHECK(loaded[lane] == model[from[lane]][lane]);                    \
                }                                                                      \
                for (int k = 0; k < 5; k++)                                            \
                    CHECK(array[k][lane] == model[k][lane]);                           \
            }                                                                          \
        }                                                                              \
    }
TEST_LOCAL_ARRAY(int)
TEST_LOCAL_ARRAY(double)
