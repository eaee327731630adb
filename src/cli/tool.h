/* The checker or profiler inside a program that `simt run` starts: its settings and its report. */
#ifndef SIMT_CLI_TOOL_H
#define SIMT_CLI_TOOL_H

#include <jansson.h>

typedef struct tool_options {
    int check, profile;
    char *json, *html, *timeline;
    char *gpu, *registers;
} tool_options;

/* A usage error unless the options are valid and go together. */
void tool_require_valid(const tool_options *options);

/* The macro that compiles the tool in, or NULL. */
const char *tool_macro(const tool_options *options);

/* Puts the settings in the environment, where the program will read them. */
void tool_export_settings(const tool_options *options, const char *scratch);

/* The JSON report that the program left, or NULL, having said so, if it left none. */
json_t *tool_read_report(const char *scratch);

#endif
