/* What the subcommands print: messages, and JSON reports. */
#ifndef SIMT_CLI_OUTPUT_H
#define SIMT_CLI_OUTPUT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* Beside EXIT_SUCCESS and EXIT_FAILURE: the command line was wrong. */
enum { EXIT_USAGE = 2 };

/* Prints "simt: ", the message and a newline to standard error. */
__attribute__((format(printf, 1, 2))) void cli_error(const char *format, ...);

/* The same, then exits with EXIT_USAGE. */
__attribute__((format(printf, 1, 2), noreturn)) void cli_usage_error(const char *format, ...);

/* Whether an output's path is "-". False for NULL. */
bool cli_is_standard_output(const char *path);

/* Where text for people goes: standard output, unless --json has taken it. */
FILE *cli_text_stream(const char *json_path);

/* A usage error unless `path` can be written, so that no long run ends with its report lost.
 * Also one for a source file's name, or for a path that an earlier call was given. Changes no file.
 * NULL and "-" pass. */
void cli_require_writable(const char *path);

/* The same for an `option` that cannot take "-". */
void cli_require_file(const char *option, const char *path);

/* Checks that both reports can be written, and returns where text for people goes. */
FILE *cli_report_stream(const char *json_path, const char *html_path);

/* Writes `report`, with the format's version added, to `path` or for "-" to standard output, and
 * releases it. A NULL path writes nothing. Returns an exit status, having explained a failure. */
int cli_write_json(const char *path, json_t *report);

#endif
