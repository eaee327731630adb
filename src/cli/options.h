/* Parsing a subcommand's options. Every function here ends the process with a message and
 * EXIT_USAGE when the user's input is wrong. */
#ifndef SIMT_CLI_OPTIONS_H
#define SIMT_CLI_OPTIONS_H

#include <popt.h>

typedef struct cli_syntax {
    const char *operands;    /* As the usage line shows them, or NULL if there are none. */
    const char *description; /* What --help says under the usage line. */
    const struct poptOption *options;
} cli_syntax;

/* Stores the options, answers --help, and returns the operands, which end with NULL and live as
 * long as the process. String options are allocated: keep them in static storage, or free them. */
const char *const *cli_parse(int argc, const char **argv, const cli_syntax *syntax);

#define CLI_JSON_OPTION(path)                                                                   \
    {                                                                                           \
        "json", 0, POPT_ARG_STRING, path, 0, "write the report as JSON (- is standard output)", \
            "FILE"                                                                              \
    }
#define CLI_ISA_OPTION(name)                                                                     \
    {                                                                                            \
        "isa", 0, POPT_ARG_STRING, name, 0, "use avx512, avx2, sse or neon (default: the best)", \
            "NAME"                                                                               \
    }
#define CLI_WORKERS_OPTION(text)                                                                \
    {                                                                                           \
        "workers", 0, POPT_ARG_STRING, text, 0, "use N worker threads (default: one per core)", \
            "N"                                                                                 \
    }

/* The whole number that `text` spells, which must be within the bounds. `option` is for messages.
 */
long long cli_integer(const char *option, const char *text, long long least, long long most);

/* The index of `text` in `choices`, which ends with NULL. */
int cli_choice(const char *option, const char *text, const char *const *choices);

/* The instruction set that --isa names, or for NULL the best one. This CPU must have it. */
const char *cli_select_isa(const char *name);

/* Applies --workers to this process, before its pool starts, and to its children. NULL is ignored.
 */
void cli_select_workers(const char *text);

#endif
