/* The kernel language's spelling for what a compiler has refused. */
#ifndef SIMT_LINT_HINTS_H
#define SIMT_LINT_HINTS_H

#include <stddef.h>

/* Prints a line to standard error for each compile error that is a known mistake. libclang must
 * have been loaded. */
void lint_print_hints(const char *path, const char *const *flags, size_t flag_count);

#endif
