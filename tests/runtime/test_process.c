#include "support.h"

#include <simt/kernel.h>

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static volatile int never;

static SIMT_KERNEL(loop_forever)
{
    while (!never)
        continue;
}

static int leave_a_huge_grid(void)
{
    static int sink;
    SIMT_LAUNCH(write_one, (SIMT_DIM(1 << 30, 1 << 15), 32), &sink);
    for (int i = 0; i < 100; i++)
        SIMT_LAUNCH(write_one, (1, 1), &sink);
    return 3;
}

static int leave_a_polling_block(void)
{
    SIMT_LAUNCH(wait_at, (100, 256), &never);
    pause_briefly();
    return 3;
}

static int *late_buffer;

static void use_the_runtime_late(void)
{
    printf("%s", simt_status_name(simt_free(late_buffer)));
    printf(" %s", simt_status_name(simt_shutdown()));
}

static int leave_an_endless_block(void)
{
    atexit(use_the_runtime_late);
    late_buffer = simt_malloc(4);
    SIMT_LAUNCH(loop_forever, (1, 1));
    pause_briefly();
    return 3;
}

static const char *assert_exits_with_a_note(int (*main_function)(void))
{
    const child_result *child = run_child(main_function);
    cr_assert_eq(child->status, 3, "status %d: %s", child->status, child->output);
    assert_contains(child->output, "exited with work unfinished");
    return child->output;
}

Test(process, exits_with_work_pending)
{
    FOR_EACH_POOL (workers) {
        assert_exits_with_a_note(leave_a_huge_grid);
        assert_exits_with_a_note(leave_a_polling_block);
    }
    const char *output = assert_exits_with_a_note(leave_an_endless_block);
    assert_contains(output, "SIMT_ERROR_EXITING SIMT_ERROR_EXITING");
}

static SIMT_KERNEL(quit)
{
    exit(5);
}

static int exit_in_a_kernel(void)
{
    SIMT_LAUNCH(quit, (1, 1));
    return pause();
}

Test(process, a_kernel_may_exit)
{
    const child_result *child = run_child(exit_in_a_kernel);
    cr_assert_eq(child->status, 5, "status %d: %s", child->status, child->output);
}

static int ignore_a_refusal(void)
{
    SIMT_LAUNCH(write_one, (1, 2048), NULL);
    return 0;
}

static int collect_a_refusal(void)
{
    return ignore_a_refusal() + (simt_get_last_error() == SIMT_OK);
}

static int ignore_a_faults_message(void)
{
    SIMT_LAUNCH(write_one, (1, 1), forbidden_page());
    return simt_synchronize() == SIMT_OK || simt_get_last_error() == SIMT_OK;
}

static int collect_a_fault(void)
{
    return ignore_a_faults_message() + !*simt_last_error_message();
}

static const char *output_of(int (*main_function)(void))
{
    const child_result *child = run_child(main_function);
    cr_assert_eq(child->status, 0, "status %d: %s", child->status, child->output);
    return child->output;
}

Test(process, only_uncollected_errors_are_printed_at_exit)
{
    assert_contains(output_of(ignore_a_refusal),
                    "simt: kernel 'write_one': blockDim.x is 2048; it must be from 1 to 1024 "
                    "(SIMT_ERROR_INVALID_CONFIGURATION)\n");
    assert_contains(output_of(ignore_a_faults_message), "illegal address");
    cr_assert_null(strstr(output_of(collect_a_refusal), "simt:"));
    cr_assert_null(strstr(output_of(collect_a_fault), "simt:"));
}

static simt_stream *inherited_stream;
static simt_event *inherited_event;
static int order;

static int do_nothing(void)
{
    return 0;
}

static int launch_in_child(void)
{
    if (simt_event_synchronize(inherited_event) != SIMT_OK ||
        SIMT_LAUNCH(append_digit, (1, 1, 0, inherited_stream), &order, 2) != SIMT_OK)
        return 1;
    return simt_synchronize() != SIMT_OK || order != 2;
}

Test(process, a_forked_child_starts_with_an_empty_queue)
{
    inherited_stream = new_stream(SIMT_STREAM_BLOCKING);
    inherited_event = new_event();
    FOR_EACH_POOL (workers) {
        static volatile int gate;
        gate = order = 0;
        assert_ok(SIMT_LAUNCH(wait_at, (workers, 64, 0, inherited_stream), &gate));
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1), &order, 1));
        assert_ok(simt_event_record(inherited_event, NULL));
        pause_briefly();
        cr_assert_null(strstr(output_of(do_nothing), "simt:"));
        output_of(launch_in_child);
        open_gate(&gate);
        assert_ok(simt_synchronize());
        cr_assert_eq(order, 1);
    }
}

/* The lane that wins the lock waits for the others to leave the loop, and they wait for it. */
static SIMT_KERNEL(contend, (int *, lock))
{
    WHILE (atomicCAS(lock, 0, 0, 1) != 0) {
    }
    atomicExch(lock, 0, 0);
}

static int deadlock_until_told(void)
{
    static int lock;
    SIMT_LAUNCH(contend, (1, 32), &lock);
    while (lseek(STDERR_FILENO, 0, SEEK_CUR) == 0)
        pause_briefly();
    return 0;
}

Test(process, endless_polling_gets_a_hint)
{
    const char *output = output_of(deadlock_until_told);
    assert_contains(output, "block (0, 0, 0) of kernel 'contend'");
    assert_contains(output, "released inside the spin loop");
}
