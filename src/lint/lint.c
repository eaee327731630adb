#include "lint/lint.h"

#include "lint/walk.h"
#include "report/source.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static const unsigned char markers[] = {
#include "lint/markers.txt.inc"
};

/* <simt/kernel.h> as the lint reads it. Free its contents. */
static CXUnsavedFile marked_header(const char *path)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    simt_source *header = simt_source_open(path);
    if (out) {
        for (int line = 1; line <= simt_source_line_count(header); line++)
            fprintf(out, "%s\n", simt_source_line(header, line));
        fprintf(out, "%.*s", (int)sizeof markers, markers);
        fclose(out);
    }
    simt_source_close(header);
    return (CXUnsavedFile){path, text, length};
}

static bool print_errors(CXTranslationUnit tree)
{
    bool has_errors = false;
    for (unsigned i = 0; i < clang.getNumDiagnostics(tree); i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(tree, i);
        if (clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            CXString text = clang.formatDiagnostic(diagnostic, CXDiagnostic_DisplaySourceLocation);
            fprintf(stderr, "%s\n", clang.getCString(text));
            clang.disposeString(text);
            has_errors = true;
        }
        clang.disposeDiagnostic(diagnostic);
    }
    return has_errors;
}

bool lint_file(const char *path, const lint_settings *settings, json_t *findings)
{
    char own_headers[PATH_MAX + 8], header_path[PATH_MAX + 16];
    snprintf(own_headers, sizeof own_headers, "%s/simt/", settings->headers);
    snprintf(header_path, sizeof header_path, "%skernel.h", own_headers);
    CXUnsavedFile header = marked_header(header_path);

    CXIndex index = clang.createIndex(0, 0);
    CXTranslationUnit tree = clang.parseTranslationUnit(index, path, settings->flags,
                                                        (int)settings->flag_count, &header, 1, 0);
    bool is_parsed = tree && !print_errors(tree);
    if (is_parsed)
        walk_file(&(lint_walk){.unit = {tree, own_headers},
                               .findings = findings,
                               .finds_errors = settings->finds_errors});
    clang.disposeTranslationUnit(tree);
    clang.disposeIndex(index);
    free((char *)header.contents);
    return is_parsed;
}
