/* The checker or profiler inside a program that `simt run` starts: its settings and its report. */
#ifndef SIMT_CLI_TOOL_H
#define SIMT_CLI_TOOL_H

#include <jansson.h>
#include <popt.h>

typedef struct tool_options {
    int check, profile;
    char *json, *html, *timeline;
    char *gpu, *registers;
} tool_options;

/* Entries of a popt table that fill in the tool_options `tool`. */
/* clang-format off */
#define TOOL_PROFILE_OPTIONS(tool)                                                                 \
    {"timeline", 0, POPT_ARG_STRING, &(tool).timeline, 0, "write a trace for Perfetto", "FILE"},   \
    {"gpu", 0, POPT_ARG_STRING, &(tool).gpu, 0, "show occupancy on this GPU", "NAME"},             \
    {"registers", 0, POPT_ARG_STRING, &(tool).registers, 0, "assume N registers per thread", "N"}
/* clang-format on */

/* A usage error unless the options are valid and go together. */
void tool_require_valid(const tool_options *options);

/* The macro that compiles the tool in, or NULL. */
const char *tool_macro(const tool_options *options);

/* Puts the settings in the environment, where the program will read them. */
void tool_export_settings(const tool_options *options, const char *scratch);

/* The JSON report that the program left, or NULL, having said so, if it left none. */
json_t *tool_read_report(const char *scratch);

#endif
