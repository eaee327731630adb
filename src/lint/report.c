#include "lint/walk.h"

#include "report/finding.h"

#include <stdarg.h>

void lint_add_location(json_t *finding, CXCursor cursor, const char *note)
{
    CXFile file = NULL;
    unsigned line = 0;
    clang.getFileLocation(clang.getRangeStart(clang.getCursorExtent(cursor)), &file, &line, NULL,
                          NULL);
    CXString path = clang.getFileName(file);
    simt_finding_add_location(finding, file ? clang.getCString(path) : "", (int)line, note);
    clang.disposeString(path);
}

static const json_t *place_of(const json_t *finding, const char *key)
{
    return json_object_get(json_array_get(json_object_get(finding, "locations"), 0), key);
}

/* A header is read again for each file that includes it, and a macro may repeat its argument. */
static bool is_repeat(const json_t *a, const json_t *b)
{
    return json_equal(json_object_get(a, "message"), json_object_get(b, "message")) &&
           json_equal(place_of(a, "file"), place_of(b, "file")) &&
           json_equal(place_of(a, "line"), place_of(b, "line"));
}

static bool belongs_before(const json_t *a, const json_t *b)
{
    return json_equal(place_of(a, "file"), place_of(b, "file")) &&
           json_integer_value(place_of(a, "line")) < json_integer_value(place_of(b, "line"));
}

json_t *lint_report(lint_walk *walk, CXCursor cursor, const char *kind, const char *fix,
                    const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const char *kernel = walk->function.kernel.text;
    json_t *finding =
        simt_finding_new(kind, walk->finds_errors, *kernel ? kernel : NULL, message, fix);
    lint_add_location(finding, cursor, NULL);

    size_t place = json_array_size(walk->findings);
    for (size_t i = place; i-- > 0;) {
        if (is_repeat(finding, json_array_get(walk->findings, i))) {
            json_decref(finding);
            return NULL;
        }
        if (belongs_before(finding, json_array_get(walk->findings, i)))
            place = i;
    }
    json_array_insert_new(walk->findings, place, finding);
    return finding;
}

void lint_make_error(json_t *finding)
{
    if (finding)
        json_object_set_new(finding, "severity", json_string("error"));
}
