/* The flags that compile and link a user's program against this copy of simt. */
#ifndef SIMT_CLI_TOOLCHAIN_H
#define SIMT_CLI_TOOLCHAIN_H

#include "cli/words.h"

#include <popt.h>
#include <stdbool.h>

/* What the user adds to a compilation. Each list ends with NULL or is NULL. */
typedef struct user_flags {
    const char **defines;
    const char **include_folders;
    const char **cflags;
} user_flags;

/* Entries of a popt table that fill in the user_flags `flags`. */
/* clang-format off */
#define TOOLCHAIN_OPTIONS(flags)                                                                  \
    {NULL, 'D', POPT_ARG_ARGV, &(flags).defines, 0, "define a macro", "NAME[=VALUE]"},            \
    {NULL, 'I', POPT_ARG_ARGV, &(flags).include_folders, 0, "look for headers in DIR", "DIR"},    \
    {"cflags", 0, POPT_ARG_ARGV, &(flags).cflags, 0, "pass FLAGS to the C compiler", "FLAGS"}
/* clang-format on */

/* Appends what any compiler needs for a file with kernels on the instruction set `isa`. */
void toolchain_add_kernel_flags(word_list *command, const char *isa);

/* Appends the user's -D and -I, which ISPC takes too. */
void toolchain_add_preprocessor_flags(word_list *command, const user_flags *flags);

/* Appends all of the user's flags. They go last, where they override simt's. */
void toolchain_add_user_flags(word_list *command, const user_flags *flags);

/* Appends simt's libraries and those that its headers call. */
void toolchain_add_libraries(word_list *command);

#endif
