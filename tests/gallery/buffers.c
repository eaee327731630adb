#include <simt/compare.h>
#include <simt/simt.h>

#include <criterion/criterion.h>

#include <float.h>
#include <math.h>
#include <string.h>

static const simt_tolerance exact = {0};

static simt_difference compare(const void *a, const void *b, size_t count, simt_element type,
                               simt_tolerance tolerance)
{
    simt_difference difference;
    cr_assert_eq(simt_compare_buffers(a, b, count, type, tolerance, &difference), SIMT_OK);
    return difference;
}

static simt_difference floats(float a, float b, simt_tolerance tolerance)
{
    return compare(&a, &b, 1, SIMT_ELEMENT_FLOAT, tolerance);
}

Test(buffers, equal_and_empty_buffers_are_identical)
{
    float values[] = {1, NAN, INFINITY};
    simt_difference same = compare(values, values, 3, SIMT_ELEMENT_FLOAT, exact);
    cr_expect(same.differing == 0 && same.first_differing == 3 && same.largest_ulps == 0);
    cr_expect_eq(compare(NULL, NULL, 0, SIMT_ELEMENT_FLOAT, exact).differing, 0);
}

Test(buffers, ulps_count_the_steps_of_nextafter)
{
    static const float starts[] = {1, -1, 0.99999994f, -3 * FLT_TRUE_MIN, FLT_MIN, 3e38f};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++) {
        float single = starts[i];
        double start = i == 3 ? -3 * DBL_TRUE_MIN : starts[i];
        double wide = start;
        for (uint64_t steps = 1; steps <= 9; steps++) {
            single = nextafterf(single, INFINITY);
            wide = nextafter(wide, INFINITY);
            cr_expect_eq(floats(starts[i], single, exact).largest_ulps, steps);
            cr_expect_eq(floats(single, starts[i], exact).largest_ulps, steps);
            cr_expect_eq(compare(&start, &wide, 1, SIMT_ELEMENT_DOUBLE, exact).largest_ulps, steps);
        }
    }
}

Test(buffers, either_bound_is_enough)
{
    float apart = 1 + 4 * FLT_EPSILON;
    cr_expect_eq(floats(1, apart, (simt_tolerance){.ulps = 4}).beyond_tolerance, 0);
    cr_expect_eq(floats(1, apart, (simt_tolerance){.ulps = 3}).beyond_tolerance, 1);
    cr_expect_eq(floats(1, 1.5f, (simt_tolerance){.absolute = 0.5}).beyond_tolerance, 0);
    cr_expect_eq(floats(1, 1.5f, (simt_tolerance){3, 0.49}).beyond_tolerance, 1);
}

Test(buffers, zeros_and_nans_agree_among_themselves_but_are_not_identical)
{
    simt_difference zeros = floats(0.0f, -0.0f, exact);
    simt_difference nans = floats(NAN, -NAN, exact);
    cr_expect(zeros.differing == 1 && zeros.beyond_tolerance == 0);
    cr_expect(nans.differing == 1 && nans.beyond_tolerance == 0);
}

Test(buffers, nan_and_infinity_are_far_from_everything_else)
{
    const simt_tolerance loose = {UINT64_MAX - 1, DBL_MAX};
    cr_expect_eq(floats(NAN, 1, loose).beyond_tolerance, 1);
    cr_expect_eq(floats(FLT_MAX, INFINITY, loose).beyond_tolerance, 1);
    cr_expect_eq(floats(-INFINITY, INFINITY, loose).beyond_tolerance, 1);
    cr_expect(isinf(floats(1, NAN, loose).largest_error));
}

Test(buffers, integers_are_as_far_apart_as_their_type_says)
{
    const int64_t low = -1;
    const int64_t high = 1;
    const int32_t narrow[] = {-1, 1};
    const uint8_t bytes[] = {255, 1};
    const int64_t ends[] = {INT64_MAX, INT64_MAX - 1};
    cr_expect_eq(compare(narrow, narrow + 1, 1, SIMT_ELEMENT_INT32, exact).largest_ulps, 2);
    cr_expect_eq(compare(narrow, narrow + 1, 1, SIMT_ELEMENT_UINT32, exact).largest_ulps,
                 UINT32_MAX - 1);
    cr_expect_eq(compare(&low, &high, 1, SIMT_ELEMENT_INT64, exact).largest_ulps, 2);
    cr_expect_eq(compare(&low, &high, 1, SIMT_ELEMENT_UINT64, exact).largest_ulps, UINT64_MAX - 1);
    cr_expect_eq(compare(bytes, bytes + 1, 1, SIMT_ELEMENT_UINT8, exact).largest_ulps, 254);
    cr_expect_eq(compare(ends, ends + 1, 1, SIMT_ELEMENT_INT64, exact).beyond_tolerance, 1);
}

Test(buffers, finds_the_first_and_the_largest_in_a_long_buffer)
{
    static int a[5001];
    static int b[5001];
    b[2047] = 1;
    b[2048] = -9;
    b[5000] = 3;
    simt_difference found = compare(a, b, 5001, SIMT_ELEMENT_INT32, (simt_tolerance){.ulps = 2});
    cr_expect(found.differing == 3 && found.first_differing == 2047 && found.beyond_tolerance == 2);
    cr_expect(found.largest_ulps == 9 && found.largest_error == 9);
}

Test(buffers, refuses_bad_arguments)
{
    int value = 0;
    simt_difference found;
    cr_expect_eq(simt_compare_buffers(NULL, &value, 1, SIMT_ELEMENT_INT32, exact, &found),
                 SIMT_ERROR_INVALID_VALUE);
    cr_expect_eq(simt_compare_buffers(&value, &value, 1, (simt_element)7, exact, &found),
                 SIMT_ERROR_INVALID_VALUE);
    cr_expect_eq(simt_compare_buffers(&value, &value, 1, SIMT_ELEMENT_INT32,
                                      (simt_tolerance){.absolute = -2}, &found),
                 SIMT_ERROR_INVALID_VALUE);
    cr_expect_not_null(strstr(simt_last_error_message(), "-2"));
    simt_get_last_error();
}
