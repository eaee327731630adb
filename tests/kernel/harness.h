/* What the tests of the kernel language share. Kernels are slow to compile, so most tests are one
 * helper function that a single warp runs over much random data, checking as it goes. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include "random.h"

#include <criterion/criterion.h>
#include <simt/kernel.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define HAS_TYPE(expression, type) _Generic(expression, type : true, default : false)
#define EACH_LANE(lane) for (int lane = 0; lane < 32; lane++)
#define ALL_LANES 0xffffffffu

/* Launches and waits. */
#define RUN(...)                                                              \
    do {                                                                      \
        simt_status launched = SIMT_LAUNCH(__VA_ARGS__);                      \
        cr_assert(launched == SIMT_OK && simt_synchronize() == SIMT_OK, "%s", \
                  simt_last_error_message());                                 \
    } while (0)

/* A test whose body is a helper, which one whole warp runs with this much dynamic shared memory. */
#define WARP_TEST_SHARED_BYTES 1024
#define WARP_TEST(suite, name)                    \
    static void suite##_##name##_body(SIMT_WARP); \
    Test(suite, name)                             \
    {                                             \
        run_on_warp(suite##_##name##_body);       \
    }                                             \
    static void suite##_##name##_body(SIMT_WARP)

/* Fails the test, with a message if this is its first failure. Safe in a kernel, and cheaper than
 * Criterion's macros, which report every success to another process. */
#define CHECK(condition, ...) \
    ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition, " " __VA_ARGS__))
__attribute__((format(printf, 4, 5))) void fail(const char *file, int line, const char *condition,
                                                const char *format, ...);

void run_on_warp(void (*body)(SIMT_WARP));

/* The state of each test's random numbers. */
extern uint64_t seed;

/* Full, empty, one lane, all but one, a run from either end, sparse, or anything. */
uint32_t random_mask(void);

/* Fills 32 elements of 4 or 8 bytes, favouring the values at which arithmetic has its edges. */
void random_lanes(void *lanes, size_t bytes, bool is_real);
#define RANDOMIZE(lanes) random_lanes(&(lanes), sizeof(lanes)[0], IS_REAL(lanes))
#define IS_REAL(lanes) (HAS_TYPE(lanes, vfloat) || HAS_TYPE(lanes, vdouble))

static inline bool has_lane(uint32_t mask, int lane)
{
    return mask >> lane & 1;
}

/* A condition that holds in the lanes of a mask. */
static inline vuint in_mask(uint32_t mask)
{
    return mask >> to_uint(laneIdx) & 1;
}

/* Maps `bytes` of zeros at `wish`, or anywhere for NULL, between two pages that fault. Both must be
 * multiples of the page size. */
char *map_guarded(char *wish, size_t bytes);
size_t page_bytes(void);

/* `bytes` of zeros that end where a page that faults begins. */
void *before_guard_page(size_t bytes);

#endif
