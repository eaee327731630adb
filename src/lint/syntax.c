#include "lint/syntax.h"

#include <simt/types.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct position {
    CXFile file;
    unsigned column, offset;
} position;

void *lint_grow(void *items, size_t count, size_t item_bytes)
{
    if (count & (count - 1))
        return items;
    void *grown = realloc(items, (count ? 2 * count : 1) * item_bytes);
    if (!grown) {
        fputs("simt: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return grown;
}

static int collect(CXCursor cursor, CXCursor parent, void *context)
{
    (void)parent;
    cursor_list *list = context;
    *APPEND(list->items, list->count) = cursor;
    return CXChildVisit_Continue;
}

cursor_list syntax_children(CXCursor cursor)
{
    cursor_list list = {0};
    if (cursor.kind)
        clang.visitChildren(cursor, collect, &list);
    return list;
}

CXCursor syntax_child(CXCursor cursor, int number)
{
    cursor_list children = syntax_children(cursor);
    size_t i = number < 0 ? children.count - 1 : (size_t)number;
    CXCursor child = i < children.count ? children.items[i] : (CXCursor){0};
    free(children.items);
    return child;
}

static lint_name name_of(CXString string)
{
    lint_name name;
    const char *text = clang.getCString(string);
    snprintf(name.text, sizeof name.text, "%s", text ? text : "");
    clang.disposeString(string);
    return name;
}

lint_name syntax_name(CXCursor cursor)
{
    return name_of(clang.getCursorSpelling(cursor));
}

bool syntax_is_call_of(CXCursor cursor, const char *function)
{
    return cursor.kind == CXCursor_CallExpr && strcmp(syntax_name(cursor).text, function) == 0;
}

CXCursor syntax_without_parentheses(CXCursor cursor)
{
    while (cursor.kind == CXCursor_ParenExpr)
        cursor = syntax_child(cursor, 0);
    return cursor;
}

CXCursor syntax_without_conversions(CXCursor cursor)
{
    while (cursor.kind == CXCursor_ParenExpr ||
           (cursor.kind == CXCursor_UnexposedExpr && syntax_child(cursor, 0).kind &&
            !syntax_child(cursor, 1).kind))
        cursor = syntax_child(cursor, 0);
    return cursor;
}

CXType syntax_type(CXCursor cursor)
{
    return clang.getCanonicalType(clang.getCursorType(cursor));
}

bool syntax_is_array(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_VariableArray ||
           type.kind == CXType_IncompleteArray;
}

bool syntax_is_lanes(CXType type)
{
    return (type.kind == CXType_Vector || type.kind == CXType_ExtVector) &&
           clang.getNumElements(type) == SIMT_WARP_SIZE &&
           clang.Type_getSizeOf(type) >= 4 * SIMT_WARP_SIZE;
}

bool syntax_has_real_lanes(CXType type)
{
    int element = clang.getCanonicalType(clang.getElementType(type)).kind;
    return element == CXType_Float || element == CXType_Double;
}

static int find_lanes(CXCursor field, void *found)
{
    *(bool *)found |= syntax_holds_lanes(syntax_type(field));
    return CXChildVisit_Continue;
}

bool syntax_holds_lanes(CXType type)
{
    if (syntax_is_array(type))
        return syntax_holds_lanes(clang.getCanonicalType(clang.getElementType(type)));
    bool found = syntax_is_lanes(type);
    if (type.kind == CXType_Record)
        clang.Type_visitFields(type, find_lanes, &found);
    return found;
}

double syntax_constant(CXCursor expression)
{
    double value = NAN;
    CXEvalResult result = clang.Cursor_Evaluate(expression);
    if (!result)
        return value;
    if (clang.EvalResult_getKind(result) == CXEval_Int)
        value = (double)clang.EvalResult_getAsLongLong(result);
    else if (clang.EvalResult_getKind(result) == CXEval_Float)
        value = clang.EvalResult_getAsDouble(result);
    clang.EvalResult_dispose(result);
    return value;
}

bool syntax_is_zero(CXCursor expression)
{
    return syntax_constant(expression) == 0;
}

static CXSourceLocation start_of(CXCursor cursor)
{
    return clang.getRangeStart(clang.getCursorExtent(cursor));
}

/* Where a macro's argument is written, or else where the macro is used. */
static position position_of(CXSourceLocation location)
{
    position at = {0};
    clang.getFileLocation(location, &at.file, NULL, &at.column, &at.offset);
    return at;
}

/* Where the first token is written, even if that is in a macro's definition. */
static position spelling_of(const lint_unit *unit, CXCursor cursor, lint_name *text)
{
    CXToken *tokens = NULL;
    unsigned count = 0;
    position at = {0};
    CXSourceLocation start = start_of(cursor);
    clang.tokenize(unit->tree, clang.getRange(start, start), &tokens, &count);
    if (count)
        at = position_of(clang.getTokenLocation(unit->tree, tokens[0]));
    if (count && text)
        *text = name_of(clang.getTokenSpelling(unit->tree, tokens[0]));
    clang.disposeTokens(unit->tree, tokens, count);
    return at;
}

static bool is_users_position(const lint_unit *unit, position at)
{
    if (!at.file)
        return false;
    CXString path = clang.getFileName(at.file);
    bool is_own =
        strncmp(clang.getCString(path), unit->own_headers, strlen(unit->own_headers)) == 0;
    clang.disposeString(path);
    return !is_own &&
           !clang.Location_isInSystemHeader(clang.getLocationForOffset(unit->tree, at.file, 0));
}

bool syntax_is_users(const lint_unit *unit, CXCursor cursor)
{
    return is_users_position(unit, spelling_of(unit, cursor, NULL));
}

bool syntax_is_in_users_file(const lint_unit *unit, CXCursor cursor)
{
    return is_users_position(unit, position_of(start_of(cursor)));
}

lint_name syntax_first_token(const lint_unit *unit, CXCursor cursor)
{
    lint_name text = {""};
    spelling_of(unit, cursor, &text);
    return text;
}

static lint_name token_before(const lint_unit *unit, unsigned from, position limit)
{
    CXToken *tokens = NULL;
    unsigned count = 0;
    lint_name text = {""};
    clang.tokenize(unit->tree,
                   clang.getRange(clang.getLocationForOffset(unit->tree, limit.file, from),
                                  clang.getLocationForOffset(unit->tree, limit.file, limit.offset)),
                   &tokens, &count);
    for (unsigned i = count; i-- > 0 && !text.text[0];)
        if (clang.getTokenKind(tokens[i]) != CXToken_Comment &&
            position_of(clang.getTokenLocation(unit->tree, tokens[i])).offset < limit.offset)
            text = name_of(clang.getTokenSpelling(unit->tree, tokens[i]));
    clang.disposeTokens(unit->tree, tokens, count);
    return text;
}

bool syntax_is_thread_index(const lint_unit *unit, CXCursor cursor)
{
    position at = position_of(start_of(cursor));
    if (!at.file)
        return false;
    position inside = {at.file, at.column + 1, at.offset + 1};
    lint_name written = token_before(unit, at.offset, inside);
    return strcmp(written.text, "threadIdx") == 0 || strcmp(written.text, "laneIdx") == 0;
}

/* Before version 17, libclang does not tell the operator. It is the token before the right operand,
 * either where that is used or, if both operands come from one macro, in the macro's definition. */
lint_name syntax_operator(const lint_unit *unit, CXCursor operation)
{
    CXCursor right = syntax_child(operation, 1);
    position left_at = position_of(start_of(operation)), right_at = position_of(start_of(right));
    if (left_at.file == right_at.file && left_at.offset < right_at.offset) {
        lint_name token = token_before(unit, left_at.offset, right_at);
        if (strcmp(token.text, ",") != 0 && strcmp(token.text, "(") != 0)
            return token;
    }
    right_at = spelling_of(unit, right, NULL);
    if (!is_users_position(unit, right_at))
        return (lint_name){""};
    return token_before(unit, right_at.offset - (right_at.column - 1), right_at);
}
