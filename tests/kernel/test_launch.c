/* Kernels and their arguments across files, and what a kernel can say: PRINTF and ASSERT. */
#undef NDEBUG

#include "elsewhere.h"
#include "harness.h"

#include <criterion/redirect.h>
#include <string.h>

Test(launch, arguments_are_copied_to_a_kernel_in_another_file)
{
    double sums[2] = {0};
    bundle big = {10, .values[39] = 0.25};
    cr_assert(SIMT_LAUNCH(add_up, (1, 64), 1, big, 0.5f, 1LL << 40, sums) == SIMT_OK);
    memset(&big, 0, sizeof big);
    cr_assert(simt_synchronize() == SIMT_OK);
    CHECK(sums[0] == 0x1p40 + 12.75 && sums[1] == sums[0] && big.tag == 0);
}

static int result;

static SIMT_KERNEL(namesake)
{
    SHARED(int, cells, 32);
    cells[31] = 1;
    result = cells[31];
}

Test(launch, static_kernels_of_one_name_stay_apart)
{
    RUN(namesake, (1, 1));
    CHECK(result == 1 && simt_kernel_static_shared_bytes(SIMT_KERNEL_HANDLE(namesake)) == 128);
    CHECK(launch_other_namesake(&result) == SIMT_OK && simt_synchronize() == SIMT_OK &&
          result == 2);
}

static SIMT_KERNEL(speak)
{
    vint t = threadIdx.x;
    IF ((t == 1) | (t == 30)) {
        PRINTF("%s %2d %u %#x %lld %.1f %g %c 100%%\n", "lane", t, to_uint(-t), t, to_long(t) << 32,
               to_float(t) / 2, 0.25, 'A' + t);
    }
    IF (t == 30) {
        PRINTF("done\n");
    }
}

Test(debug, printf_speaks_for_each_active_lane, .init = cr_redirect_stdout)
{
    RUN(speak, (1, 31));
    fflush(stdout);
    cr_assert_stdout_eq_str("lane  1 4294967295 0x1 4294967296 0.5 0.25 B 100%\n"
                            "lane 30 4294967266 0x1e 128849018880 15.0 0.25 _ 100%\n"
                            "done\n");
}

static int assert_line;

static SIMT_KERNEL(insist, (int, unwelcome), (int *, passed))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    IF (i != 5) {
        __atomic_store_n(&assert_line, __LINE__ + 1, __ATOMIC_RELAXED);
        ASSERT(i != unwelcome);
    }
    __syncthreads();
    STORE(passed, i, 1);
}

Test(debug, assert_ignores_inactive_lanes)
{
    int passed[100] = {0};
    RUN(insist, (2, 50), 5, passed);
    RUN(insist, (2, 50), 100, passed);
    CHECK(passed[5] && passed[99]);
}

Test(debug, a_failed_assert_stops_the_launch_and_names_its_place, .init = cr_redirect_stderr)
{
    int passed[150] = {0};
    cr_assert(SIMT_LAUNCH(insist, (3, 50), 141, passed) == SIMT_OK);
    cr_assert(simt_synchronize() == SIMT_ERROR_ASSERT);
    char place[64];
    snprintf(place, sizeof place, "test_launch.c:%d", assert_line);
    const char *facts[] = {place, "i != unwelcome", "insist", "block (2, 0, 0)",
                           "thread (41, 0, 0)"};
    for (int i = 0; i < COUNT_OF(facts); i++)
        CHECK(strstr(simt_last_error_message(), facts[i]), "%s lacks %s", simt_last_error_message(),
              facts[i]);
    CHECK(!passed[141] && !passed[100]);
}
