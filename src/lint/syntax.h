/* Questions about Clang's syntax tree. */
#ifndef SIMT_LINT_SYNTAX_H
#define SIMT_LINT_SYNTAX_H

#include "lint/libclang.h"

typedef struct lint_unit {
    CXTranslationUnit tree;
    const char *own_headers; /* How the paths of simt's headers start. */
} lint_unit;

/* Cut short if it does not fit. */
typedef struct lint_name {
    char text[128];
} lint_name;

typedef struct cursor_list {
    CXCursor *items; /* Free it. */
    size_t count;
} cursor_list;

/* Makes room for item number `count` of an array that has only ever grown through this function.
 * Running out of memory ends the process. */
void *lint_grow(void *items, size_t count, size_t item_bytes);
#define APPEND(items, count) \
    ((items) = lint_grow(items, count, sizeof *(items)), &(items)[(count)++])

cursor_list syntax_children(CXCursor cursor);
/* A cursor of kind 0 if there is none. -1 is the last. */
CXCursor syntax_child(CXCursor cursor, int number);

lint_name syntax_name(CXCursor cursor);
bool syntax_is_call_of(CXCursor cursor, const char *function);

CXCursor syntax_without_parentheses(CXCursor cursor);
CXCursor syntax_without_conversions(CXCursor cursor);

CXType syntax_type(CXCursor cursor);
bool syntax_is_array(CXType type);
bool syntax_is_lanes(CXType type);
bool syntax_has_real_lanes(CXType type);
/* Lanes, or an array or structure that holds some. */
bool syntax_holds_lanes(CXType type);

/* NaN unless it is a constant scalar. */
double syntax_constant(CXCursor expression);
bool syntax_is_zero(CXCursor expression);

/* Whether the user wrote it, though perhaps as an argument of one of simt's macros. */
bool syntax_is_users(const lint_unit *unit, CXCursor cursor);
/* Whether it starts in the user's files, though perhaps with one of simt's macros. */
bool syntax_is_in_users_file(const lint_unit *unit, CXCursor cursor);

lint_name syntax_first_token(const lint_unit *unit, CXCursor cursor);
/* Whether it is written as starting with threadIdx or laneIdx. */
bool syntax_is_thread_index(const lint_unit *unit, CXCursor cursor);
/* Of a binary operation. Empty if macros hide it. */
lint_name syntax_operator(const lint_unit *unit, CXCursor operation);

#endif
