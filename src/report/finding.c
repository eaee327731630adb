#include "report/finding.h"

#include "report/output.h"
#include "report/source.h"
#include "report/start.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_QUOTE_BYTES = 512 };

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static long long number_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

json_t *simt_finding_new(const char *kind, bool is_error, const char *kernel, const char *message,
                         const char *fix)
{
    return json_pack("{s:s, s:s, s:o, s:o, s:o, s:i, s:[]}", "kind", kind, "severity",
                     is_error ? "error" : "warning", "kernel", simt_json_text(kernel), "message",
                     simt_json_text(message), "fix", simt_json_text(fix), "count", 1, "locations");
}

/* The lines as one, without their indentation. Null if they cannot be read. */
static json_t *quote(const simt_source *source, int first, int last)
{
    char text[MAX_QUOTE_BYTES];
    size_t length = 0;
    for (int number = first; number <= last && length < sizeof text; number++) {
        const char *line = simt_source_line(source, number);
        if (!line)
            return json_null();
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%s",
                                   number > first ? " " : "", line + strspn(line, " \t"));
    }
    return simt_json_text(text);
}

json_t *simt_finding_add_location(json_t *finding, const char *file, int line, const char *note)
{
    char *path = simt_start_path(file);
    simt_source *source = path ? simt_source_open(path) : NULL;
    free(path);
    int first = simt_source_call_start(source, line);
    json_t *location =
        json_pack("{s:o, s:i, s:o, s:o}", "file", simt_json_text(file), "line", first, "source",
                  quote(source, first, line), "note", simt_json_text(note));
    simt_source_close(source);
    json_array_append_new(json_object_get(finding, "locations"), location);
    return location;
}

size_t simt_findings_errors(const json_t *findings)
{
    size_t errors = 0;
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const char *severity = text_of(json_array_get(findings, i), "severity");
        errors += severity && strcmp(severity, "error") == 0;
    }
    return errors;
}

static void print_position(const json_t *location, FILE *out)
{
    if (location)
        fprintf(out, "%s:%lld: ", text_of(location, "file"), number_of(location, "line"));
    else
        fputs("simt: ", out);
}

static void print_source(const json_t *location, FILE *out)
{
    if (text_of(location, "source"))
        fprintf(out, "%6lld | %s\n", number_of(location, "line"), text_of(location, "source"));
}

static void print_finding(const json_t *finding, FILE *out)
{
    const json_t *locations = json_object_get(finding, "locations");
    const json_t *first = json_array_get(locations, 0);
    print_position(first, out);
    fprintf(out, "%s: %s [%s]\n", text_of(finding, "severity"), text_of(finding, "message"),
            text_of(finding, "kind"));
    print_source(first, out);
    if (text_of(first, "note"))
        fprintf(out, "       = %s\n", text_of(first, "note"));

    for (size_t i = 1; i < json_array_size(locations); i++) {
        const json_t *location = json_array_get(locations, i);
        print_position(location, out);
        fprintf(out, "note: %s\n", text_of(location, "note"));
        print_source(location, out);
    }

    long long count = number_of(finding, "count");
    if (text_of(finding, "kernel") && count > 1)
        fprintf(out, "       = in kernel %s, %lld times\n", text_of(finding, "kernel"), count);
    else if (text_of(finding, "kernel"))
        fprintf(out, "       = in kernel %s\n", text_of(finding, "kernel"));
    else if (count > 1)
        fprintf(out, "       = %lld times\n", count);
    fprintf(out, "       = fix: %s\n\n", text_of(finding, "fix"));
}

void simt_findings_print(const json_t *findings, FILE *out)
{
    for (size_t i = 0; i < json_array_size(findings); i++)
        print_finding(json_array_get(findings, i), out);
}

void simt_findings_print_totals(const json_t *findings, const char *tool, FILE *out)
{
    size_t errors = simt_findings_errors(findings);
    size_t warnings = json_array_size(findings) - errors;
    fprintf(out, "%s: %zu error%s, %zu warning%s\n", tool, errors, errors == 1 ? "" : "s", warnings,
            warnings == 1 ? "" : "s");
}

json_t *simt_findings_report(json_t *findings)
{
    size_t errors = simt_findings_errors(findings);
    return json_pack("{s:i, s:I, s:I, s:O}", "version", 1, "errors", (json_int_t)errors, "warnings",
                     (json_int_t)(json_array_size(findings) - errors), "findings", findings);
}
