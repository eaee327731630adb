/* What the runtime's tests have in common. */
#ifndef SIMT_TESTS_RUNTIME_SUPPORT_H
#define SIMT_TESTS_RUNTIME_SUPPORT_H

#include <simt/simt.h>

#include <criterion/criterion.h>
#include <string.h>

/* Runs the statement that follows with pools of 1, 2 and 7 workers. */
#define FOR_EACH_POOL(workers) \
    for (int workers = next_pool(0); workers; workers = next_pool(workers))
int next_pool(int previous);

#define assert_status(call, expected)                                                          \
    do {                                                                                       \
        simt_status returned = (call);                                                         \
        const char *explanation = simt_last_error_message();                                   \
        cr_assert(returned == (expected), "%s gave %s: %s", #call, simt_status_name(returned), \
                  explanation);                                                                \
    } while (0)

#define assert_ok(call) assert_status(call, SIMT_OK)

#define assert_contains(text, part) cr_assert(strstr(text, part), "\"%s\" lacks \"%s\"", text, part)

/* The call fails with this status, and `part` is in its message. */
#define assert_fails(call, expected, part)                \
    do {                                                  \
        assert_status(call, expected);                    \
        assert_contains(simt_last_error_message(), part); \
    } while (0)

/* Occupies one worker for each of its blocks until open_gate is called. */
SIMT_DECLARE_KERNEL(wait_at, (const volatile int *, gate));
void open_gate(volatile int *gate);

/* Each block adds one to its element of `counts`, by linear block number. */
SIMT_DECLARE_KERNEL(count_blocks, (int *, counts));

/* Appends a decimal digit, so that `number` records the order of launches. */
SIMT_DECLARE_KERNEL(append_digit, (int *, number), (int, digit));

/* Thread 0 of the last block writes through `pointer`. */
SIMT_DECLARE_KERNEL(write_one, (int *, pointer));

/* An address that faults. */
int *forbidden_page(void);

simt_stream *new_stream(simt_stream_kind kind);
simt_event *new_event(void);

/* Long enough for work that is wrongly free to run to do so. */
void pause_briefly(void);

/* Shows that the runtime is fit for use. */
void assert_launches_work(void);

typedef struct child_result {
    int status;           /* The exit status, or minus the signal that ended it. */
    char output[1 << 16]; /* Standard output and standard error. */
} child_result;

/* Runs a function as the `main` of a child process. */
const child_result *run_child(int (*main_function)(void));

#endif
