#include "support.h"

#include <simt/kernel.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static FILE *capture;

static void start_capture(void)
{
    capture = tmpfile();
    cr_assert_not_null(capture);
    dup2(fileno(capture), STDOUT_FILENO);
}

/* What kernels have printed since the last call. */
static const char *printed(void)
{
    static char text[1 << 20];
    static off_t offset;
    assert_ok(simt_synchronize());
    fflush(stdout);
    ssize_t length = pread(fileno(capture), text, sizeof text - 1, offset);
    cr_assert_geq(length, 0);
    offset += length;
    text[length] = '\0';
    return text;
}

TestSuite(print, .init = start_capture);

static SIMT_KERNEL(print_integer, (const char *, format), (long long, value))
{
    PRINTF(format, to_long(value));
}

static SIMT_KERNEL(print_real, (const char *, format), (double, value))
{
    PRINTF(format, to_double(value));
}

static SIMT_KERNEL(print_pointer, (const char *, format), (const void *, value))
{
    PRINTF(format, value);
}

static SIMT_KERNEL(print_starred, (int, width), (int, precision))
{
    PRINTF("[%*.*f]", width, precision, 2.5f);
}

#define assert_prints(kernel, expected, ...)                 \
    do {                                                     \
        assert_ok(SIMT_LAUNCH(kernel, (1, 1), __VA_ARGS__)); \
        const char *actual = printed();                      \
        cr_assert_str_eq(actual, expected);                  \
    } while (0)

#define assert_as_printf(kernel, format, value)         \
    do {                                                \
        char oracle[2048];                              \
        snprintf(oracle, sizeof oracle, format, value); \
        assert_prints(kernel, oracle, format, value);   \
    } while (0)

Test(print, conversions_match_the_c_library)
{
    assert_as_printf(print_integer, "%d%%", -5);
    assert_as_printf(print_integer, "%+08i", 42);
    assert_as_printf(print_integer, "%-6.3d|", 7);
    assert_as_printf(print_integer, "%u", -1);
    assert_as_printf(print_integer, "%#x", -256);
    assert_as_printf(print_integer, "%#o", 8);
    assert_as_printf(print_integer, "%lld", -(1LL << 62));
    assert_as_printf(print_integer, "%zX", SIZE_MAX);
    assert_as_printf(print_integer, "%3c", 'q');
    assert_as_printf(print_real, "%f", -0.0);
    assert_as_printf(print_real, "% 12.3e", 12345.678);
    assert_as_printf(print_real, "%#G", 1e-10);
    assert_as_printf(print_real, "%a", 0.1);
    assert_as_printf(print_real, "%.900lf", 1e300);
    assert_as_printf(print_pointer, "%-8.3s|", "kernel");
    assert_as_printf(print_pointer, "%20p", (void *)&capture);
    assert_prints(print_integer, "-1", "%hd", 65535);
    assert_prints(print_integer, "1", "%hhu", 257);
    assert_prints(print_starred, "[  2.50]", 6, 2);
    assert_prints(print_starred, "[2.500000  ]", -10, -1);
}

Test(print, a_wrong_format_does_no_harm)
{
    int untouched = 7;
    assert_prints(print_pointer, "a%nb", "a%nb", &untouched);
    cr_assert_eq(untouched, 7);
    assert_prints(print_integer, "1 %d %s %*d", "%d %d %s %*d", 1);
    assert_prints(print_integer, "%1$d %q 1 %-", "%1$d %q %d %-", 1);
    assert_prints(print_integer, "(not a string)", "%s", 1);
    assert_prints(print_pointer, "(null)", "%s", NULL);
    assert_prints(print_integer, "-3.0", "%.1f", -3);
    assert_prints(print_real, "2", "%d", 2.9);
    assert_prints(print_real, "9223372036854775807", "%ld", 1e300);
    assert_prints(print_integer, "+1 ", "%+-+-+-+-+-+-+-+-3d", 1);
    assert_prints(print_integer, "", NULL, 1);
    assert_ok(SIMT_LAUNCH(print_integer, (1, 32), "%99999999999999999999d", 1));
    cr_assert_eq(strlen(printed()), 32 * 4096);
}

Test(print, a_wild_string_fails_the_launch_and_leaves_output_usable)
{
    assert_ok(SIMT_LAUNCH(print_pointer, (1, 1), "%s", forbidden_page()));
    assert_fails(simt_shutdown(), SIMT_ERROR_ILLEGAL_ADDRESS, "print_pointer");
    assert_prints(print_pointer, "fine", "%s", "fine");
}

static SIMT_KERNEL(print_odd_lanes)
{
    IF (threadIdx.x % 2 == 1) {
        PRINTF("%03d:%02d\n", blockIdx.x, threadIdx.x);
    }
}

Test(print, a_warps_active_lanes_print_together_in_order)
{
    enum { BLOCKS = 300, LINE = 7 };
    FOR_EACH_POOL (workers) {
        assert_ok(SIMT_LAUNCH(print_odd_lanes, (BLOCKS, 32)));
        const char *text = printed();
        cr_assert_eq(strlen(text), BLOCKS * 16 * LINE);
        bool seen[BLOCKS] = {false};
        while (*text) {
            long block = strtol(text, NULL, 10);
            cr_assert(block < BLOCKS && !seen[block]);
            seen[block] = true;
            for (int lane = 1; lane < 32; lane += 2, text += LINE) {
                char line[32];
                snprintf(line, sizeof line, "%03ld:%02d\n", block, lane);
                cr_assert_eq(memcmp(text, line, LINE), 0);
            }
        }
    }
}
