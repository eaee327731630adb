/* Building a user's program from C, ISPC and object files. */
#ifndef SIMT_CLI_PROGRAM_H
#define SIMT_CLI_PROGRAM_H

#include "cli/toolchain.h"

typedef enum source_kind {
    SOURCE_C,
    SOURCE_ISPC,
    SOURCE_LINKED, /* An object file or a library. */
    SOURCE_UNKNOWN,
} source_kind;

typedef struct user_program {
    const char *const *files;
    const char *isa;
    const char *tool_macro;  /* SIMT_CHECK, SIMT_PROFILE or NULL. */
    const char *ispc_target; /* NULL is the instruction set's natural width. */
    user_flags flags;
    const char **library_folders;
    const char **libraries;
    int without_fma;
    int without_optimizer;
    int verbose;
} user_program;

source_kind program_kind_of(const char *path);

/* The length of a file's name without its extension; `*stem` gets the name's start. */
int program_stem_of(const char *path, const char **stem);

/* A usage error unless every file can be read and is of a kind that can be built. */
void program_require_sources(const user_program *program);

/* Appends the flags with which any compiler would read the program's C files. */
void program_add_source_flags(const user_program *program, const char *scratch, word_list *command);

typedef enum build_result {
    BUILD_DONE,
    BUILD_REJECTED, /* The C compiler ran, and failed. */
    BUILD_NOT_STARTED,
} build_result;

/* Builds `executable`, leaving intermediate files in `scratch`. Explains a failure. */
build_result program_build(const user_program *program, const char *scratch,
                           const char *executable);

#endif
