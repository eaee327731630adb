/* Finds the places where C's own syntax bypasses the execution mask. */
#ifndef SIMT_LINT_LINT_H
#define SIMT_LINT_LINT_H

#include <jansson.h>
#include <stdbool.h>

typedef struct lint_settings {
    const char *headers; /* The folder that holds simt/kernel.h. */
    const char *const *flags;
    size_t flag_count;
    bool finds_errors; /* Or else warnings, except for what GCC would not compile. */
} lint_settings;

/* Adds a file's findings to an array. If Clang cannot parse the file, says why on standard error
 * and returns false. libclang must have been loaded. */
bool lint_file(const char *path, const lint_settings *settings, json_t *findings);

#endif
