/* Running other programs, never through a shell. */
#ifndef SIMT_CLI_PROCESS_H
#define SIMT_CLI_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct process_result {
    int status; /* As a shell gives it: 126 or 127 if it did not start, 128 + a fatal signal. */
    int signal; /* The fatal signal, or 0. */
} process_result;

/* Whether `program`, a path or a name to look for on PATH, can be executed. */
bool process_can_run(const char *program);

/* Runs `command`, which ends with NULL, with its standard output on the descriptor `output`, and
 * waits for it. Explains a failure to start. */
process_result process_run(const char *const *command, int output);

/* Runs `command` and keeps the first line that it prints. Returns whether it succeeded. */
bool process_first_line(const char *const *command, char *line, size_t size);

/* Prints `command` to standard error as a shell would need it typed. */
void process_print(const char *const *command);

/* Between these two, a signal that asks this process to end goes to the running child instead, and
 * no other child starts, so that the caller gets to clean up. The second then ends this process by
 * that signal, unless the child dealt with it and exited. */
void process_defer_signals(void);
void process_deliver_signals(void);

#endif
