#include "report/output.h"

#include "report/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void explain_failure(const char *path)
{
    fprintf(stderr, "simt: cannot write '%s': %s\n", path, strerror(errno));
}

FILE *simt_output_open(const char *path)
{
    FILE *out = strcmp(path, "-") == 0 ? stdout : fopen(path, "w");
    if (!out)
        explain_failure(path);
    return out;
}

bool simt_output_close(FILE *out, const char *path)
{
    bool lost = ferror(out) != 0;
    lost |= (out == stdout ? fflush(out) : fclose(out)) != 0;
    if (lost)
        explain_failure(path);
    return !lost;
}

bool simt_write_json(const json_t *value, const char *path)
{
    if (!value) {
        errno = ENOMEM;
        explain_failure(path);
        return false;
    }
    FILE *out = simt_output_open(path);
    if (!out)
        return false;
    bool dumped = json_dumpf(value, out, JSON_INDENT(2) | JSON_REAL_PRECISION(12)) == 0;
    fputc('\n', out);
    return simt_output_close(out, path) && dumped;
}

json_t *simt_json_text(const char *text)
{
    if (!text)
        return json_null();
    char *valid = simt_utf8_copy(text, strlen(text));
    json_t *string = json_string(valid);
    free(valid);
    return string;
}
