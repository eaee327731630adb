/* Writing reports. The path "-" is standard output. A failure is explained on standard error. */
#ifndef SIMT_REPORT_OUTPUT_H
#define SIMT_REPORT_OUTPUT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* NULL on failure. */
FILE *simt_output_open(const char *path);
/* False if anything written to `out` was lost. */
bool simt_output_close(FILE *out, const char *path);

bool simt_write_json(const json_t *value, const char *path);

/* Unlike json_string, accepts bytes that are not UTF-8. NULL gives JSON's null. */
json_t *simt_json_text(const char *text);

#endif
