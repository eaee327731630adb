/* Bounds, lifetimes, and memory that nobody wrote. */
#include "harness.h"

#include <simt/check.h>
#include <simt/kernel.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static SIMT_KERNEL(copy, (const int *, in), (int *, out), (int, n), (long, shift))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    IF (i < n) {
        vint value = LOAD(in, i);              /* here */
        STORE(out, to_long(i) + shift, value); /* here */
    }
}

CASE(bounds, exact_fit, "")
{
    int *out = simt_malloc(100 * sizeof *out);
    SIMT_LAUNCH(copy, (2, 64), device_ints(100, 1), out, 100, 0);
    require(simt_synchronize() == SIMT_OK && out[99] == 99);
}

CASE(bounds, one_past_the_end, "out-of-bounds")
{
    SIMT_LAUNCH(copy, (2, 64), device_ints(101, 1), device_ints(100, 0), 101, 0);
}

Test(bounds, finding_reads_like_a_compiler_error)
{
    expect_text(one_past_the_end, ": error: out-of-bounds write to out[100]",
                "buffer of 100 elements", " | STORE(out, to_long(i) + shift, value);",
                "written by thread 36 of block 1", "in kernel copy", "fix: guard",
                "1 error, 0 warnings", NULL);
}

CASE(bounds, source_is_quoted_after_a_change_of_directory, "out-of-bounds")
{
    require(chdir("/") == 0);
    one_past_the_end();
}

CASE(bounds, before_the_start, "out-of-bounds")
{
    SIMT_LAUNCH(copy, (1, 32), device_ints(32, 1), device_ints(32, 0), 32, -1);
}

CASE(bounds, pointer_moved_past_the_end, "out-of-bounds")
{
    SIMT_LAUNCH(copy, (1, 32), device_ints(32, 1), device_ints(64, 0) + 64, 32, 0);
}

CASE(bounds, pointer_moved_out_and_indexed_back, "")
{
    SIMT_LAUNCH(copy, (1, 32), device_ints(32, 1), device_ints(64, 0) + 64, 32, -32);
}

CASE(bounds, store_into_a_neighbour_is_not_made, "out-of-bounds")
{
    int *out = device_ints(32, 0), *neighbour = device_ints(32, 0);
    long shift = ((intptr_t)neighbour - (intptr_t)out) / (long)sizeof(int);
    SIMT_LAUNCH(copy, (1, 32), device_ints(32, 1), out, 32, shift);
    require(simt_synchronize() == SIMT_OK && neighbour[31] == 0);
}

CASE(bounds, null_pointer, "out-of-bounds")
{
    SIMT_LAUNCH(copy, (1, 32), NULL, device_ints(32, 0), 32, 0);
}

CASE(bounds, misaligned, "misaligned")
{
    void *odd = (char *)device_ints(64, 1) + 2;
    SIMT_LAUNCH(copy, (1, 32), odd, device_ints(32, 0), 32, 0);
}

static void many_repeats(void)
{
    SIMT_LAUNCH(copy, (10, 128), device_ints(1280, 1), device_ints(280, 0), 1280, 0);
}

Test(bounds, repeats_fold_into_one_finding)
{
    const json_t *findings = run_checked(many_repeats, 3, 1)->findings;
    cr_assert_eq(json_array_size(findings), 1);
    const json_t *finding = json_array_get(findings, 0);
    cr_assert_eq(json_integer_value(json_object_get(finding, "count")), 1000);
    cr_assert_eq(json_integer_value(json_object_get(finding, "index")), 280);
    cr_assert_str_eq(json_string_value(json_object_get(finding, "buffer")), "out");
}

CASE(bounds, registered_buffer, "out-of-bounds")
{
    static int table[64];
    require(simt_check_register(table, 31 * sizeof *table, "table") == SIMT_OK);
    require(simt_check_register(table + 30, 8, NULL) == SIMT_ERROR_INVALID_VALUE);
    require(strstr(simt_last_error_message(), "overlap a registered buffer"));
    SIMT_LAUNCH(copy, (1, 32), device_ints(32, 1), table, 32, 0);
    require(simt_synchronize() == SIMT_OK && table[30] == 30 && table[31] == 0);
}

CASE(bounds, registered_part_of_a_buffer, "out-of-bounds")
{
    int *pool = device_ints(256, 0);
    simt_check_register(pool + 64, 16 * sizeof *pool, "part");
    SIMT_LAUNCH(copy, (1, 32), pool, pool + 64, 32, 0);
}

CASE(bounds, unregistered_again, "")
{
    static int table[64];
    simt_check_register(table, sizeof *table, NULL);
    require(simt_check_unregister(table) == SIMT_OK);
    require(simt_check_unregister(table) == SIMT_ERROR_INVALID_VALUE);
    require(simt_get_last_error() == SIMT_ERROR_INVALID_VALUE);
    SIMT_LAUNCH(copy, (1, 32), device_ints(32, 1), table, 32, 0);
}

Test(bounds, registering_does_nothing_without_the_checker)
{
    int value = 0;
    cr_assert_eq(simt_check_register(&value, sizeof value, "value"), SIMT_OK);
    cr_assert_eq(simt_check_register(&value, sizeof value, "value"), SIMT_OK);
    cr_assert_eq(simt_check_unregister(NULL), SIMT_OK);
}

static SIMT_KERNEL(long_call, (int *, out))
{
    STORE(out, // A call that spans lines.
          -1, 0);
}

static void store_over_two_lines(void)
{
    SIMT_LAUNCH(long_call, (1, 1), device_ints(1, 0));
}

Test(bounds, call_that_spans_lines_is_quoted_from_its_start)
{
    expect_text(store_over_two_lines, "| STORE(out, // A call", NULL);
}

static SIMT_KERNEL(stage, (int, row), (int, filled), (int, local), (int *, out))
{
    SHARED(int, first, 64);
    SHARED(int, second, 64);
    SHARED_DYNAMIC(int, rest);
    vint t = threadIdx.x;
    vint own[4] = {{0}};
    STORE(first + 32 * row, t, t); /* here */
    IF (t < filled) {
        STORE(second, t, t);
    }
    STORE(rest, t, LOAD_LOCAL(own, t & local)); /* here */
    STORE(out, t, LOAD(second, t));             /* here */
}

CASE(shared, within_bounds, "")
{
    SIMT_LAUNCH(stage, (1, 32, 128), 1, 32, 3, device_ints(32, 0));
}

CASE(shared, row_in_the_next_array, "out-of-bounds")
{
    SIMT_LAUNCH(stage, (1, 32, 128), 2, 32, 3, device_ints(32, 0));
}

CASE(shared, too_few_dynamic_bytes, "out-of-bounds")
{
    SIMT_LAUNCH(stage, (1, 32, 32), 1, 32, 3, device_ints(32, 0));
}

CASE(shared, per_thread_array, "out-of-bounds")
{
    SIMT_LAUNCH(stage, (1, 32, 128), 1, 32, 4, device_ints(32, 0));
}

CASE(shared, left_over_from_an_earlier_block, "uninitialized-read")
{
    SIMT_LAUNCH(stage, (1, 32, 128), 1, 32, 3, device_ints(32, 0));
    SIMT_LAUNCH(stage, (1, 32, 128), 1, 31, 3, device_ints(32, 0));
}

CASE(lifetime, use_after_free, "use-after-free")
{
    int *in = device_ints(32, 1);
    simt_free(in);
    SIMT_LAUNCH(copy, (1, 32), in, device_ints(32, 0), 32, 0);
}

CASE(lifetime, copy_from_freed_buffer, "use-after-free")
{
    int *in = device_ints(32, 1), host[32];
    simt_free(in);
    simt_memcpy(host, in, sizeof host);
}

CASE(lifetime, double_free, "double-free")
{
    int *buffer = device_ints(32, 1);
    simt_free(buffer);
    require(simt_free(buffer) == SIMT_ERROR_INVALID_VALUE);
}

CASE(lifetime, free_of_the_middle, "invalid-free")
{
    simt_free(device_ints(32, 1) + 1);
}

CASE(lifetime, addresses_are_reused_in_the_end, "")
{
    for (int round = 0; round < 2200; round++) {
        int *in = device_ints(40, 1), *out = simt_malloc(40 * sizeof *out);
        if (round % 100 == 0)
            SIMT_LAUNCH(copy, (1, 64), in, out, 40, 0);
        simt_free(in);
        simt_free(out);
    }
}

static SIMT_KERNEL(through_shared, (const float *, samples), (float *, out))
{
    SHARED(float, tile, 32);
    STORE(tile, threadIdx.x, LOAD(samples, threadIdx.x)); /* here */
    __syncthreads();
    STORE(out, threadIdx.x, LOAD(tile, 31 - threadIdx.x));
}

static void copy_samples(int filled)
{
    float host[32] = {0}, *samples = simt_malloc(sizeof host);
    simt_memcpy(samples, host, filled * sizeof *host);
    SIMT_LAUNCH(through_shared, (1, 32), samples, simt_malloc(sizeof host));
}

CASE(unwritten, host_fills_20_of_32, "uninitialized-read")
{
    copy_samples(20);
}

CASE(unwritten, host_fills_all, "")
{
    copy_samples(32);
}

Test(unwritten, finding_names_the_cause)
{
    expect_text(host_fills_20_of_32, "samples[20]", "threads 20-31", "12 times", "1 error", NULL);
}

CASE(unwritten, one_element_of_a_large_buffer, "uninitialized-read")
{
    enum { n = 300000 };
    int *in = device_ints(n, 1), *middle = simt_malloc(n * sizeof *middle);
    SIMT_LAUNCH(copy, (1, 1024), in, middle, 1000, 0);
    SIMT_LAUNCH(copy, (1, 1024), in, middle, 1000, 1001);
    SIMT_LAUNCH(copy, (2, 1024), middle, in, 2000, 0);
}

static SIMT_KERNEL(invert, (unsigned char *, bytes), (int, first), (int, step), (int, n))
{
    vint i = first + (blockIdx.x * blockDim.x + threadIdx.x) * step;
    IF (i < n) {
        STORE(bytes, i, ~LOAD(bytes, i)); /* here */
    }
}

CASE(unwritten, random_bytes_changed_in_place, "")
{
    enum { n = 40001 };
    unsigned char *bytes = simt_malloc(n);
    for (int i = 0; i < n; i++)
        bytes[i] = (unsigned char)rand(); /* NOLINT(cert-msc30-c,cert-msc50-cpp) */
    for (int first = 0; first < 4; first++)
        SIMT_LAUNCH(invert, (n / 1024 + 1, 256), bytes, first, 4, n);
}

CASE(unwritten, bytes_beyond_a_fill, "uninitialized-read")
{
    unsigned char *bytes = simt_malloc(63);
    simt_memset(bytes, 0, 56);
    SIMT_LAUNCH(invert, (1, 64), bytes, 0, 1, 63);
}

static SIMT_KERNEL(plain_c_writes, (int *, out))
{
    SHARED(int, base, 1);
    int scratch[32];
    base[0] = 7;
    STORE(scratch, laneIdx, threadIdx.x);
    STORE(out, threadIdx.x, LOAD(base, 0) + LOAD(scratch, laneIdx));
}

CASE(unwritten, plain_c_in_a_kernel_counts_as_writing, "")
{
    SIMT_LAUNCH(plain_c_writes, (1, 128), device_ints(128, 0));
}

static SIMT_KERNEL(count, (int *, counter), (bool, resets))
{
    if (resets)
        atomicExch(counter, 0, 0);
    atomicAdd(counter, 0, 1); /* here */
}

CASE(unwritten, counter_that_was_never_zeroed, "uninitialized-read")
{
    SIMT_LAUNCH(count, (1, 32), simt_malloc(sizeof(int)), false);
}

CASE(unwritten, exchange_reads_nothing, "")
{
    SIMT_LAUNCH(count, (1, 32), simt_malloc(sizeof(int)), true);
}

CASE(survival, kernel_fault, "out-of-bounds kernel-failed")
{
    void *unmapped = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    one_past_the_end();
    SIMT_LAUNCH(copy, (1, 32), device_ints(32, 1), unmapped, 32, 0);
    require(simt_synchronize() == SIMT_ERROR_ILLEGAL_ADDRESS);
}

static void host_aborts(void)
{
    one_past_the_end();
    simt_synchronize();
    abort();
}

Test(survival, host_abort)
{
    const checked_run *run = run_checked(host_aborts, 1, 0);
    cr_assert_eq(run->status, 128 + SIGABRT);
    cr_assert_eq(json_array_size(run->findings), 1);
}

static SIMT_KERNEL(follow, (const int *, indices), (const int *, in), (int *, out))
{
    vint i = LOAD(indices, threadIdx.x);                    /* here */
    STORE(out, threadIdx.x, LOAD(in, i) + LOAD(in, i + 1)); /* here */
}

CASE(report, cause_precedes_overrun, "uninitialized-read out-of-bounds")
{
    SIMT_LAUNCH(follow, (1, 32), simt_malloc(32 * sizeof(int)), device_ints(32, 0),
                device_ints(32, 0));
}

Test(report, accesses_that_look_alike_are_one_finding)
{
    expect_text(cause_precedes_overrun, "in kernel follow, 64 times", "2 errors, 0 warnings", NULL);
}

static SIMT_KERNEL(fill_dynamic) /* here */
{
    SHARED_DYNAMIC(int, tile);
    STORE(tile, threadIdx.x, 1);
}

static void without_dynamic_bytes(void)
{
    SIMT_LAUNCH(fill_dynamic, (1, 32));
}

Test(report, dynamic_overrun_names_the_launch)
{
    expect_text(without_dynamic_bytes, "out-of-bounds write to tile[0]", "launch's third value",
                NULL);
    cr_assert_null(strstr(run_checked(one_past_the_end, 1, 0)->text, "third value"));
}

CASE(report, refused_launch, "launch-refused")
{
    require(SIMT_LAUNCH(fill_dynamic, (1, 2048)) == SIMT_ERROR_INVALID_CONFIGURATION);
}

Test(report, refused_launch_gives_the_limit)
{
    expect_text(refused_launch, "blockDim.x is 2048; it must be from 1 to 1024", "1 error,", NULL);
}
