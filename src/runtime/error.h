/* Each host thread's last error, and the sticky error that halts all work. */
#ifndef SIMT_RUNTIME_ERROR_H
#define SIMT_RUNTIME_ERROR_H

#include <simt/simt.h>

#include <stdatomic.h>

enum { SIMT_MESSAGE_BYTES = 512 };

/* Makes `status` the calling thread's last error, and returns it. */
__attribute__((format(printf, 2, 3))) simt_status simt_fail(simt_status status, const char *format,
                                                            ...);

/* Refuses a NULL in place of the pointer that `function` calls `parameter`. */
simt_status simt_fail_null(const char *function, const char *parameter);

/* Sets the sticky error, unless there is one already. */
void simt_halt(simt_status status, const char *message);

/* The sticky error's status. Changes under the leaf lock; anyone may read it. */
extern _Atomic simt_status simt_sticky_status;

static inline bool simt_halted(void)
{
    return atomic_load_explicit(&simt_sticky_status, memory_order_relaxed) != SIMT_OK;
}

/* Returns the sticky error, which becomes the calling thread's last error too, or SIMT_OK. */
simt_status simt_fail_if_halted(void);

/* Clears the sticky error, unless the process is exiting. */
void simt_resume(void);

/* Prints the error that the program never asked about, if there is one. */
void simt_print_uncollected_error(void);

/* For the child of a fork, which should not repeat its parent's report. */
void simt_forget_uncollected_error(void);

/* Unlike simt_last_error_message, it leaves the error uncollected. */
const char *simt_peek_at_last_message(void);

#endif
