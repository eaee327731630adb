/* The lint, as `simt lint` and `simt run` use it. */
#ifndef SIMT_CLI_LINT_H
#define SIMT_CLI_LINT_H

#include "cli/program.h"

#include <jansson.h>

/* Prints hints for the compile errors of a program, if there is a libclang to find them. */
void lint_explain_rejection(const user_program *rejected, const char *scratch);

/* Lints the C files of a program that has been built in `scratch`, and prints and returns the
 * findings. For --check all are errors, and a lint that cannot run says so. */
json_t *lint_before_run(const user_program *built, const char *scratch, bool is_check);

/* Prints the totals and releases the findings. Returns an exit status. */
int lint_after_run(json_t *findings);

/* A new report with the lint's findings before the checker's. Releases the checker's report. */
json_t *lint_join_report(json_t *findings, json_t *report);

#endif
