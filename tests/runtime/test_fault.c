#include "support.h"

#include <simt/kernel.h>

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The fault is sticky until a shutdown, after which everything works again. */
static void assert_faults(simt_status status, const char *part)
{
    assert_fails(simt_synchronize(), status, part);
    int ran = 0;
    assert_fails(SIMT_LAUNCH(write_one, (1, 1), &ran), status, part);
    assert_status(simt_memset(&ran, 1, 1), status);
    assert_status(simt_stream_query(NULL), status);
    assert_status(simt_get_last_error(), status);
    assert_status(simt_get_last_error(), status);
    assert_status(simt_shutdown(), status);
    assert_launches_work();
    cr_assert_eq(ran, 0);
}

enum { ASSERT_LINE = __LINE__ + 5 };

static SIMT_KERNEL(picky, (int, bad_block))
{
    __syncthreads();
    ASSERT((threadIdx.y < 3) | (threadIdx.x < 5) | -(blockIdx.y != bad_block));
    __syncthreads();
}

Test(fault, a_failed_assertion_names_its_place_and_stops_later_work)
{
    char message[200];
    snprintf(message, sizeof message,
             "kernel 'picky', block (0, 11, 0): thread (5, 3, 0): %s:%d: assertion `(threadIdx.y",
             __FILE__, ASSERT_LINE);
    FOR_EACH_POOL (workers) {
        volatile int gate = 0;
        int ran = 0;
        assert_ok(SIMT_LAUNCH(wait_at, (1, 1), &gate));
        assert_ok(SIMT_LAUNCH(picky, (SIMT_DIM(1, 20), SIMT_DIM(32, 8)), 11));
        assert_ok(SIMT_LAUNCH(write_one, (1, 1), &ran));
        assert_ok(simt_memset_async(&ran, 1, 1, NULL));
        open_gate(&gate);
        assert_faults(SIMT_ERROR_ASSERT, message);
        cr_assert_eq(ran, 0);
    }
}

Test(fault, an_illegal_address_names_kernel_block_and_address)
{
    int *page = forbidden_page();
    char message[200];
    snprintf(message, sizeof message, "kernel 'write_one', block (8, 0, 0): illegal address %p",
             (void *)(page + 3));
    FOR_EACH_POOL (workers) {
        assert_ok(SIMT_LAUNCH(write_one, (9, 64), page + 3));
        assert_faults(SIMT_ERROR_ILLEGAL_ADDRESS, message);
    }
}

Test(fault, a_copy_can_fault_too)
{
    assert_ok(simt_memcpy_async(forbidden_page(), "text", 4, NULL));
    assert_faults(SIMT_ERROR_ILLEGAL_ADDRESS, "simt_memcpy of 4 bytes: illegal address");
}

Test(fault, frees_a_block_that_is_spinning)
{
    static volatile int never;
    assert_ok(simt_set_workers(2));
    assert_ok(SIMT_LAUNCH(wait_at, (1, 256, 0, new_stream(SIMT_STREAM_NON_BLOCKING)), &never));
    pause_briefly();
    assert_ok(SIMT_LAUNCH(write_one, (1, 1), forbidden_page()));
    assert_faults(SIMT_ERROR_ILLEGAL_ADDRESS, "write_one");
}

/* Uses about a kibibyte of stack for each level. */
__attribute__((noinline, no_sanitize("address"))) static int descend(int levels)
{
    volatile char frame[1024];
    frame[levels % 1024] = 1;
    return levels == 0 ? 0 : descend(levels - 1) + frame[levels % 1024];
}

static SIMT_KERNEL(deep, (int, levels), (int *, depth))
{
    __syncthreads();
    if (warpIdx == blockDim.x / warpSize - 1)
        *depth = descend(levels);
    __syncthreads();
}

Test(fault, a_stack_overflow_says_how_to_raise_the_size)
{
    int depth = 0;
    FOR_EACH_POOL (workers) {
        for (int threads = 32; threads <= 1024; threads *= 32) {
            assert_ok(SIMT_LAUNCH(deep, (5, threads), 2000, &depth));
            assert_faults(SIMT_ERROR_STACK_OVERFLOW, "SIMT_STACK_SIZE=8M");
            assert_contains(simt_last_error_message(), "kernel 'deep'");
        }
    }
    setenv("SIMT_STACK_SIZE", "8M", true);
    assert_ok(simt_shutdown());
    assert_ok(SIMT_LAUNCH(deep, (1, 64), 2000, &depth));
    assert_ok(simt_synchronize());
    cr_assert_eq(depth, 2000);
}

static SIMT_KERNEL(hoard, (int, index), (float *, out))
{
    vfloat local[1 << 14];
    STORE_LOCAL(local, threadIdx.x + index, 1.0f);
    __syncthreads();
    STORE(out, 0, LOAD_LOCAL(local, threadIdx.x + index));
}

Test(fault, one_huge_frame_is_an_overflow_too)
{
    float out;
    assert_ok(SIMT_LAUNCH(hoard, (1, 64), 0, &out));
    assert_faults(SIMT_ERROR_STACK_OVERFLOW, "kernel 'hoard'");
}

static SIMT_KERNEL(undefined_instruction)
{
#ifdef __x86_64__
    __asm__ volatile("ud2");
#else
    __asm__ volatile(".inst 0");
#endif
}

Test(fault, an_illegal_instruction_is_a_status)
{
    assert_ok(SIMT_LAUNCH(undefined_instruction, (1, 1)));
    assert_faults(SIMT_ERROR_ILLEGAL_INSTRUCTION, "undefined_instruction");
}

static SIMT_KERNEL(wait_for_itself)
{
    simt_synchronize();
}

Test(fault, the_host_api_is_refused_in_a_kernel)
{
    assert_ok(SIMT_LAUNCH(wait_for_itself, (1, 1)));
    assert_faults(SIMT_ERROR_NOT_PERMITTED, "only the host may call simt_synchronize");
}

static sigjmp_buf recovery;

static void recover(int signal)
{
    siglongjmp(recovery, signal);
}

Test(fault, a_host_threads_fault_reaches_the_programs_handler)
{
    struct sigaction action = {.sa_handler = recover};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    assert_launches_work();
    if (sigsetjmp(recovery, true) == 0) {
        *(volatile int *)forbidden_page() = 1;
        cr_assert_fail("the write went through");
    }
    assert_launches_work();
    assert_ok(simt_shutdown());
    sigaction(SIGSEGV, NULL, &action);
    cr_assert_eq(action.sa_handler, recover);
}

static int crash_on_host(void)
{
    signal(SIGSEGV, SIG_DFL);
    signal(SIGBUS, SIG_DFL);
    simt_memset(&(int){0}, 0, 1);
    *(volatile int *)forbidden_page() = 1;
    return 0;
}

Test(fault, a_host_threads_fault_still_ends_the_program)
{
    int status = run_child(crash_on_host)->status;
    cr_assert(status == -SIGSEGV || status == -SIGBUS, "status %d", status);
}

static void *read_last_error(void *status)
{
    *(simt_status *)status = simt_get_last_error();
    return *simt_last_error_message() ? status : NULL;
}

Test(fault, a_refusal_stays_with_its_thread_until_it_is_read)
{
    cr_assert_str_eq(simt_last_error_message(), "");
    assert_status(simt_set_workers(-1), SIMT_ERROR_INVALID_VALUE);
    assert_launches_work();

    pthread_t other;
    simt_status others_status;
    void *others_message;
    cr_assert_eq(pthread_create(&other, NULL, read_last_error, &others_status), 0);
    pthread_join(other, &others_message);
    cr_assert(others_status == SIMT_OK && !others_message);

    assert_status(simt_peek_at_last_error(), SIMT_ERROR_INVALID_VALUE);
    assert_fails(simt_get_last_error(), SIMT_ERROR_INVALID_VALUE, "-1 workers");
    assert_ok(simt_get_last_error());
}

Test(fault, statuses_have_names)
{
    cr_assert_str_eq(simt_status_name(SIMT_OK), "SIMT_OK");
    cr_assert_str_eq(simt_status_name((simt_status)710), "SIMT_ERROR_ASSERT");
    cr_assert_str_eq(simt_status_name((simt_status)5), "unknown status");
}
