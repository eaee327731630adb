#include "lint/walk.h"

#include <simt/types.h>

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* An operation whose result is lanes, or else all zeros. */
typedef struct operation {
    lint_name symbol; /* Without the `=` of a compound assignment. Empty if macros hide it. */
    CXCursor left, right;
} operation;

static operation operation_of(const lint_walk *walk, CXCursor cursor)
{
    cursor = syntax_without_conversions(cursor);
    bool assigns = cursor.kind == CXCursor_CompoundAssignOperator;
    if ((!assigns && cursor.kind != CXCursor_BinaryOperator) ||
        !syntax_is_lanes(syntax_type(cursor)))
        return (operation){0};
    operation found = {syntax_operator(&walk->unit, cursor),
                       syntax_without_conversions(syntax_child(cursor, 0)),
                       syntax_without_conversions(syntax_child(cursor, 1))};
    if (assigns)
        found.symbol.text[strcspn(found.symbol.text, "=")] = '\0';
    return found;
}

/* `symbols` has a space on both sides of each. */
static bool is_one_of(const operation *candidate, const char *symbols)
{
    char word[sizeof candidate->symbol.text + 2];
    snprintf(word, sizeof word, " %s ", candidate->symbol.text);
    return strstr(symbols, word) != NULL;
}

static bool is_wide(CXType lanes)
{
    return clang.Type_getSizeOf(lanes) > 4 * SIMT_WARP_SIZE;
}

static bool is_unsigned(CXType type)
{
    return type.kind == CXType_UInt || type.kind == CXType_ULong || type.kind == CXType_ULongLong;
}

static bool has_integer_lanes(CXType type)
{
    return syntax_is_lanes(type) && !syntax_has_real_lanes(type);
}

static bool has_signed_lanes(CXType type)
{
    return has_integer_lanes(type) &&
           !is_unsigned(clang.getCanonicalType(clang.getElementType(type)));
}

static CXType lanes_of(const operation *mixed)
{
    CXType left = syntax_type(mixed->left);
    return syntax_is_lanes(left) ? left : syntax_type(mixed->right);
}

static bool is_real_scalar(CXCursor value)
{
    int kind = syntax_type(value).kind;
    return kind == CXType_Float || kind == CXType_Double;
}

static void check_truncation(lint_walk *walk, CXCursor cursor, const operation *mixed)
{
    if (!has_integer_lanes(lanes_of(mixed)) ||
        !(is_real_scalar(mixed->left) || is_real_scalar(mixed->right)))
        return;
    lint_make_error(
        lint_report(walk, cursor, "truncated-scalar",
                    is_wide(lanes_of(mixed)) ? "convert the lanes: write to_double(i) in place of i"
                                             : "convert the lanes: write to_float(i) in place of i",
                    "a floating-point scalar beside integer lanes is truncated to an integer"));
}

static bool is_unsigned_in_c(const lint_walk *walk, CXCursor value, CXType lanes);

/* Whether C's rules for scalars would do in unsigned what these lanes do in signed. */
static bool loses_unsigned(const lint_walk *walk, const operation *mixed)
{
    CXType lanes = lanes_of(mixed);
    return has_signed_lanes(lanes) &&
           (is_unsigned_in_c(walk, mixed->left, lanes) ||
            (!is_one_of(mixed, " << >> ") && is_unsigned_in_c(walk, mixed->right, lanes)));
}

static bool is_unsigned_in_c(const lint_walk *walk, CXCursor value, CXType lanes)
{
    CXType type = syntax_type(value);
    if (is_unsigned(type))
        return clang.Type_getSizeOf(type) * SIMT_WARP_SIZE >= clang.Type_getSizeOf(lanes);
    operation inner = operation_of(walk, value);
    return is_one_of(&inner, " + - * / % & | ^ << >> ") && loses_unsigned(walk, &inner);
}

/* No lane is above the result, or negative. UINT_MAX if there is no telling. */
static double bound_of(const lint_walk *walk, CXCursor value)
{
    if (!syntax_is_lanes(syntax_type(value))) {
        double constant = syntax_constant(value);
        return constant >= 0 && constant <= INT_MAX ? constant : UINT_MAX;
    }
    operation inner = operation_of(walk, value);
    if (!inner.left.kind)
        return syntax_is_thread_index(&walk->unit, value) ? SIMT_MAX_BLOCK_THREADS : UINT_MAX;
    double left = bound_of(walk, inner.left), right = bound_of(walk, inner.right);
    double bound = UINT_MAX;
    if (is_one_of(&inner, " & "))
        bound = left < right ? left : right;
    else if (is_one_of(&inner, " + | ^ "))
        bound = left + right;
    else if (is_one_of(&inner, " * "))
        bound = left * right;
    else if (is_one_of(&inner, " >> ") || (is_one_of(&inner, " / % ") && right <= INT_MAX))
        bound = left;
    return bound <= INT_MAX ? bound : UINT_MAX;
}

static bool may_be_negative(const lint_walk *walk, CXCursor value)
{
    return bound_of(walk, value) > INT_MAX;
}

static void report_sign(lint_walk *walk, CXCursor cursor, CXType lanes, const char *name)
{
    lint_report(walk, cursor, "lost-unsigned",
                is_wide(lanes) ? "write to_ulong(i) in place of i, or make the scalar signed"
                               : "write to_uint(i) in place of i, or make the scalar signed",
                "signed lanes stay signed beside an unsigned scalar, so this `%s` is signed", name);
}

static void check_sign(lint_walk *walk, CXCursor cursor, const operation *mixed)
{
    if (is_one_of(mixed, " >> / % < <= > >= ") && loses_unsigned(walk, mixed) &&
        (may_be_negative(walk, mixed->left) ||
         (!is_one_of(mixed, " >> ") && may_be_negative(walk, mixed->right))))
        report_sign(walk, cursor, lanes_of(mixed), mixed->symbol.text);
}

static bool is_comparison(const lint_walk *walk, CXCursor value)
{
    operation inner = operation_of(walk, value);
    if (is_one_of(&inner, " & | ^ "))
        return is_comparison(walk, inner.left) && is_comparison(walk, inner.right);
    return is_one_of(&inner, " < <= > >= == != ");
}

void arithmetic_check_number(lint_walk *walk, CXCursor value)
{
    if (is_comparison(walk, value))
        lint_report(walk, value, "numeric-comparison", "write select(condition, 1, 0)",
                    "a comparison is used as a number, but a true lane is -1, not 1");
}

void arithmetic_check_operator(lint_walk *walk, CXCursor cursor)
{
    operation checked = operation_of(walk, cursor);
    if (!checked.left.kind || is_one_of(&checked, " , "))
        return;
    check_truncation(walk, cursor, &checked);
    check_sign(walk, cursor, &checked);
    if (is_one_of(&checked, " + - * / % << >> ")) {
        arithmetic_check_number(walk, checked.left);
        arithmetic_check_number(walk, checked.right);
    }
}

void arithmetic_check_conversion(lint_walk *walk, CXCursor call)
{
    bool is_to_float = syntax_is_call_of(call, "simt_lint_to_float");
    if (!is_to_float && !syntax_is_call_of(call, "simt_lint_to_double"))
        return;
    CXCursor value = syntax_without_conversions(syntax_child(call, -1));
    CXType type = syntax_type(value);
    arithmetic_check_number(walk, value);
    if (has_signed_lanes(type) && is_unsigned_in_c(walk, value, type) &&
        may_be_negative(walk, value))
        report_sign(walk, value, type, is_to_float ? "to_float" : "to_double");
}
