/* Findings, in the form that the checker and the lint share. A finding is a JSON object, and its
 * text is made from that object, so that the two always agree. */
#ifndef SIMT_REPORT_FINDING_H
#define SIMT_REPORT_FINDING_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* `kernel` may be NULL. The finding has a count of 1 and no location. */
json_t *simt_finding_new(const char *kind, bool is_error, const char *kernel, const char *message,
                         const char *fix);

/* Appends a location with its source text, and returns it, still owned by the finding. The first
 * is where the finding is reported. `note` may be NULL. */
json_t *simt_finding_add_location(json_t *finding, const char *file, int line, const char *note);

size_t simt_findings_errors(const json_t *findings);

/* Prints each of an array of findings as a compiler would. */
void simt_findings_print(const json_t *findings, FILE *out);

/* Prints "TOOL: 2 errors, 1 warning". */
void simt_findings_print_totals(const json_t *findings, const char *tool, FILE *out);

/* A new JSON report that holds the findings and their totals. */
json_t *simt_findings_report(json_t *findings);

#endif
