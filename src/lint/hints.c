#include "lint/hints.h"

#include "lint/libclang.h"
#include "report/source.h"

#include <fnmatch.h>
#include <stdio.h>

/* The first row counts whose patterns, in fnmatch's syntax, fit Clang's message and the line. */
static const struct {
    const char *message, *line, *hint;
} hints[] = {
    {"logical expression with vector*", "*",
     "`&&` and `||` do not take lanes: write (a) & (b) or (a) | (b), or nest the IFs"},
    {"invalid argument type*vector of*unary*", "*!*",
     "`!` does not take lanes: write (x) == 0, or the opposite comparison"},
    {"used type*vector of*arithmetic or pointer*", "*",
     "`?:` does not take lanes: write select(condition, a, b)"},
    {"statement requires expression of scalar type*vector of*", "*",
     "a condition on lanes needs IF, WHILE or FOR, in capitals"},
    {"cannot convert between vector type*vector type*", "*",
     "lanes of two types do not mix: convert one side with to_float, to_int, to_uint or their kin"},
    {"cannot convert between scalar type*vector of*'float' values*", "*",
     "a scalar beside a vfloat must be a float: write (float)n, or 0.1f for a constant"},
    {"cannot convert between scalar type*vector of*'double' values*", "*",
     "a scalar beside a vdouble must fit a double: write (double)n"},
    {"cannot convert between scalar type*'double'*vector of*", "*",
     "integer lanes are not promoted: write to_float(i) * 0.5f, or to_double(i) * 0.5"},
    {"cannot convert between scalar type*vector of*", "*",
     "the scalar does not fit the lanes: cast it, as in (int)n, or convert them with to_uint, "
     "to_long, to_ulong or to_float"},
    {"*vector of*incompatible type*vector of*", "*",
     "lanes keep their type: convert them with to_float, to_int, to_uint or their kin"},
    {"*vector of*incompatible type*", "*",
     "a scalar does not become lanes by itself: write splat(0.0f) or to_float(0), or their kin"},
    {"*incompatible type*vector of*", "*",
     "this value differs by lane, so it needs a lane type, such as vint or vfloat"},
    {"array subscript is not an integer", "*",
     "to index by lanes, write LOAD(p, i) or STORE(p, i, value)"},
    {"cannot convert between vector and non-scalar*", "*",
     "a pointer is the same in all lanes: keep the offset in a vint, and write LOAD(p, offset + "
     "i)"},
    {"use of undeclared identifier '__shared__'*", "*",
     "write SHARED(type, name, count), with one dimension, or SHARED_DYNAMIC(type, name)"},
    {"array initializer must be*", "*SHARED*",
     "SHARED has one dimension: write SHARED(type, name, rows * columns)"},
    {"static*assert*not an integral constant*", "*SHARED*",
     "SHARED takes one constant count, such as rows * columns; else write SHARED_DYNAMIC"},
    {"use of undeclared identifier 'atomicCAS'*", "*",
     "an atomic takes the pointer and the index apart: atomicCAS(p, i, compare, value)"},
    {"use of undeclared identifier 'atomic[A-Z]*", "*",
     "an atomic takes the pointer and the index apart, as in atomicAdd(p, i, value)"},
    {"use of undeclared identifier 'FOR'*", "*",
     "FOR takes commas: write FOR (init, condition, step)"},
};

static const char *hint_for(const char *message, const char *line)
{
    for (size_t i = 0; i < sizeof hints / sizeof *hints; i++)
        if (fnmatch(hints[i].message, message, 0) == 0 && fnmatch(hints[i].line, line, 0) == 0)
            return hints[i].hint;
    return NULL;
}

/* One mistake can give several errors, which come together. */
typedef struct given_hint {
    CXFile file;
    unsigned line;
    const char *text;
} given_hint;

static void explain(CXDiagnostic error, given_hint *latest)
{
    given_hint hint = {0};
    clang.getFileLocation(clang.getDiagnosticLocation(error), &hint.file, &hint.line, NULL, NULL);
    if (!hint.file)
        return;
    CXString path = clang.getFileName(hint.file), message = clang.getDiagnosticSpelling(error);
    simt_source *source = simt_source_open(clang.getCString(path));
    const char *line = simt_source_line(source, (int)hint.line);
    hint.text = hint_for(clang.getCString(message), line ? line : "");
    if (hint.text &&
        (hint.text != latest->text || hint.file != latest->file || hint.line != latest->line)) {
        fprintf(stderr, "%s:%u: hint: %s\n", clang.getCString(path), hint.line, hint.text);
        *latest = hint;
    }
    simt_source_close(source);
    clang.disposeString(message);
    clang.disposeString(path);
}

void lint_print_hints(const char *path, const char *const *flags, size_t flag_count)
{
    CXIndex index = clang.createIndex(0, 0);
    CXTranslationUnit tree =
        clang.parseTranslationUnit(index, path, flags, (int)flag_count, NULL, 0, 0);
    given_hint latest = {0};
    for (unsigned i = 0; tree && i < clang.getNumDiagnostics(tree); i++) {
        CXDiagnostic diagnostic = clang.getDiagnostic(tree, i);
        if (clang.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            explain(diagnostic, &latest);
        clang.disposeDiagnostic(diagnostic);
    }
    clang.disposeTranslationUnit(tree);
    clang.disposeIndex(index);
}
