#include "lint/walk.h"

#include <simt/types.h>

#include <stdlib.h>

void values_check_cast(lint_walk *walk, CXCursor cast)
{
    CXType to = syntax_type(cast), from = syntax_type(syntax_child(cast, -1));
    if (!syntax_is_lanes(to) || !syntax_is_lanes(from) ||
        syntax_has_real_lanes(to) == syntax_has_real_lanes(from) ||
        !syntax_is_users(&walk->unit, cast))
        return;
    static const char *const fixes[2][2] = {
        {"write to_int(x) or to_uint(x); for the bits, __float_as_int(x)",
         "write to_long(x) or to_ulong(x); for the bits, __double_as_longlong(x)"},
        {"write to_float(x); for the bits, __int_as_float(x)",
         "write to_double(x); for the bits, __longlong_as_double(x)"},
    };
    bool is_wide = clang.Type_getSizeOf(to) > 4 * SIMT_WARP_SIZE;
    lint_report(walk, cast, "lane-cast", fixes[syntax_has_real_lanes(to)][is_wide],
                "a cast between integer and floating lanes keeps the bits, not the values");
}

static bool is_nonzero_scalar(CXCursor value)
{
    CXType type = syntax_type(syntax_without_conversions(value));
    return clang.isExpression(value.kind) && value.kind != CXCursor_InitListExpr &&
           type.kind != CXType_Void && !syntax_holds_lanes(type) && !syntax_is_zero(value);
}

void values_check_initializer(lint_walk *walk, CXCursor list)
{
    /* The inner braces of an array's initializer may be left out. */
    CXType type = syntax_type(list);
    while (syntax_is_array(type))
        type = clang.getCanonicalType(clang.getElementType(type));
    if (!syntax_is_lanes(type))
        return;
    cursor_list values = syntax_children(list);
    bool has_value = false;
    for (size_t i = 0; i < values.count && values.count < SIMT_WARP_SIZE; i++)
        has_value |= is_nonzero_scalar(values.items[i]);
    if (has_value && syntax_is_users(&walk->unit, list))
        lint_report(walk, list, "lane-initializer", "write splat(value)",
                    "braces set only the first %s, and leave the others 0",
                    values.count == 1 ? "lane" : "lanes");
    free(values.items);
}

void values_check_division(lint_walk *walk, CXCursor operation)
{
    CXType type = syntax_type(operation);
    if (!syntax_is_lanes(type) || syntax_has_real_lanes(type) ||
        !syntax_is_lanes(syntax_type(syntax_without_conversions(syntax_child(operation, 1)))))
        return;
    char symbol = syntax_operator(&walk->unit, operation).text[0];
    if (symbol == '/' || symbol == '%')
        lint_report(walk, operation, "lane-division",
                    symbol == '/' ? "write divide(a, b)" : "write modulo(a, b)",
                    "integer `%c` by lanes also divides in the inactive ones, which may hold 0",
                    symbol);
}

/* The declaration of the function's own array that a pointer is written in terms of, if any. */
static CXCursor local_array_of(CXCursor pointer)
{
    pointer = syntax_without_conversions(pointer);
    if (pointer.kind == CXCursor_BinaryOperator ||
        (pointer.kind == CXCursor_ArraySubscriptExpr && syntax_is_array(syntax_type(pointer))))
        return local_array_of(syntax_child(pointer, 0));
    CXCursor declaration = clang.getCursorReferenced(pointer);
    bool is_local = pointer.kind == CXCursor_DeclRefExpr && declaration.kind == CXCursor_VarDecl &&
                    !clang.Cursor_hasVarDeclGlobalStorage(declaration);
    return is_local && syntax_is_array(syntax_type(declaration)) ? declaration : (CXCursor){0};
}

void values_check_write(lint_walk *walk, CXCursor call)
{
    enum { ELEMENT = 2, POINTER, INDEX, VALUE };
    if (!syntax_is_call_of(call, "simt_lint_write"))
        return;
    CXType element = clang.getPointeeType(syntax_type(syntax_child(call, ELEMENT)));
    if (clang.getCanonicalType(element).kind != CXType_Bool)
        arithmetic_check_number(walk, syntax_child(call, VALUE));

    CXCursor array = local_array_of(syntax_child(call, POINTER));
    if (!array.kind || !syntax_is_lanes(syntax_type(syntax_child(call, INDEX))))
        return;
    json_t *finding = lint_report(
        walk, call, "local-array",
        "declare it with SHARED(type, name, count); or, for an array in each thread, give it a "
        "lane type and use STORE_LOCAL",
        "`%s` is a plain local array: there is one for each warp, not for each block or thread",
        syntax_name(array).text);
    if (finding)
        lint_add_location(finding, array, "it is declared here");
}
