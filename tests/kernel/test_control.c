/* Masked statements and helpers. tests/fuzz tries them in random combinations; these are the cases
 * that it does not write. */
#include "harness.h"

WARP_TEST(control, inactive_lanes_do_not_trap_on_division)
{
    vint divisor = {3}, quotient = splat(-7);
    IF (divisor != 0) {
        SET(quotient, divide(12, divisor));
    }
    EACH_LANE (lane)
        CHECK(quotient[lane] == (lane == 0 ? 4 : -7));
}

static __attribute__((noinline)) vfloat first_few(SIMT_WARP, const float *values, int count)
{
    vfloat result = splat(-1.0f);
    IF (laneIdx < count) {
        SET(result, LOAD(values, laneIdx));
    }
    return result;
}

WARP_TEST(control, inactive_lanes_touch_no_memory)
{
    float *five = before_guard_page(5 * sizeof(float));
    for (int i = 0; i < 5; i++)
        five[i] = i + 1;
    vfloat some = first_few(WARP, five, 5), none = first_few(WARP, NULL, 0);
    EACH_LANE (lane)
        CHECK(some[lane] == (lane < 5 ? lane + 1 : -1) && none[lane] == -1);
}

SIMT_DEVICE vfloat smaller(vfloat a, vfloat b)
{
    return min(a, b);
}

WARP_TEST(control, set_keeps_inactive_lanes_and_set_unmasked_does_not)
{
    vfloat least = splat(1000.0f), all = least;
    IF (laneIdx < 6) {
        SET(least, smaller(least, to_float(laneIdx)));
        SET_UNMASKED(all, 2);
    }
    EACH_LANE (lane)
        CHECK(least[lane] == (lane < 6 ? lane : 1000) && all[lane] == 2);
}

WARP_TEST(control, any_nonzero_lane_of_any_type_is_true)
{
    for (int trial = 0; trial < 100; trial++) {
        uint32_t mask = random_mask(), seen[6] = {0};
        vuint on = in_mask(mask);
        IF (on << random_below(&seed, 32)) {
            seen[0] = __activemask();
        }
        IF (to_ulong(on) << random_below(&seed, 64)) {
            seen[1] = __activemask();
        }
        IF (select(on, NAN, -0.0f)) {
            seen[2] = __activemask();
        }
        IF (to_double(on) * -1e-300) {
            seen[3] = __activemask();
        }
        IF (to_int(to_double(on) > 0) & (on != 0)) {
            seen[4] = __activemask();
        }
        IF (on) {
            IF ((uint64_t)1 << 40) {
                seen[5] = __activemask();
            }
        }
        for (int i = 0; i < COUNT_OF(seen); i++)
            CHECK(seen[i] == mask, "condition %d", i);
    }
}

/* Plain statements run whenever a warp passes them, so they show what it skips. */
WARP_TEST(control, code_that_no_lane_reaches_is_skipped)
{
    int passes = 0, tests = 0;
    IF (laneIdx > 31) {
        passes++;
    }
    ELSE_IF (laneIdx >= 0) {
        tests++;
    }
    ELSE_IF (passes++) {
        passes++;
    }
    ELSE
    {
        passes++;
    }
    WHILE (laneIdx < 0) {
        passes++;
    }
    FOR (int round = 0, round < 3, round++) {
        IF (laneIdx < 9) {
            CONTINUE;
        }
        IF (laneIdx >= 9) {
            BREAK;
        }
        passes++;
    }
    CHECK(passes == 0 && tests == 1);
    IF (laneIdx & 1) {
        RETURN;
    }
    CHECK(__activemask() == 0x55555555);
    IF (laneIdx < 31) {
        RETURN;
    }
    CHECK(false, "every lane has returned");
}

WARP_TEST(control, a_condition_is_not_tested_again_for_else)
{
    vint x = laneIdx;
    IF (x < 10) {
        SET(x, x + 10);
    }
    ELSE_IF (x < 20) {
        SET(x, x + 100);
    }
    ELSE
    {
        SET(x, -x);
    }
    EACH_LANE (lane)
        CHECK(x[lane] == (lane < 10 ? lane + 10 : lane < 20 ? lane + 100 : -lane));
}

WARP_TEST(control, break_reaches_through_plain_statements)
{
    vint steps = {0};
    FOR (int round = 0, round < 99, round++) {
        for (int k = 0; k < 4; k++) {
            switch (k) {
            default:
                IF (steps == laneIdx) {
                    BREAK;
                }
            }
            SET(steps, steps + 1);
        }
    }
    EACH_LANE (lane)
        CHECK(steps[lane] == lane);
}

#define TWO_DEEP(body)                         \
    IF (depth < laneIdx) {                     \
        FOR (int once = 0, once < 1, once++) { \
            SET(depth, depth + 2);             \
            body                               \
        }                                      \
    }
#define EIGHT_DEEP(body) TWO_DEEP(TWO_DEEP(TWO_DEEP(TWO_DEEP(body))))

WARP_TEST(control, statements_nest_to_the_limit)
{
    _Static_assert(SIMT_MAX_DEPTH == 16, "this test nests 16 deep");
    vint depth = {0};
    EIGHT_DEEP(EIGHT_DEEP(BREAK;))
    EACH_LANE (lane)
        CHECK(depth[lane] == (lane > 16 ? 16 : (lane + 1) / 2 * 2));
}

SIMT_DEVICE vdouble first_factor(SIMT_WARP, vint n)
{
    IF (n < 2) {
        RETURN_VALUE(-1.0);
    }
    FOR (vint d = splat(2), d * d <= n, d += 1) {
        IF (modulo(n, d) == 0) {
            RETURN_VALUE(to_double(d));
        }
    }
    RETURN_VALUE(to_double(n));
}

static int model_first_factor(int n)
{
    int d = 2;
    while (d < n && n % d != 0)
        d++;
    return n < 2 ? -1 : d;
}

static vint fibonacci(SIMT_WARP, vint n)
{
    IF (n < 2) {
        RETURN_VALUE(n);
    }
    RETURN_VALUE(fibonacci(WARP, n - 1) + fibonacci(WARP, n - 2));
}

WARP_TEST(helpers, return_a_value_for_each_lane_and_may_recurse)
{
    static const int sequence[] = {0, 1, 1, 2, 3, 5, 8, 13};
    for (int trial = 0; trial < 100; trial++) {
        uint32_t mask = random_mask();
        vint n = laneIdx + 7 * trial, term = splat(-9);
        vdouble factor = splat(0.5);
        IF (in_mask(mask)) {
            SET(factor, first_factor(WARP, n));
            SET(term, fibonacci(WARP, n & 7));
            CHECK(__activemask() == mask);
        }
        EACH_LANE (lane) {
            CHECK(factor[lane] == (has_lane(mask, lane) ? model_first_factor(n[lane]) : 0.5));
            CHECK(term[lane] == (has_lane(mask, lane) ? sequence[n[lane] & 7] : -9));
        }
    }
}
