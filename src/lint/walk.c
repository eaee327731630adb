#include "lint/walk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL_PREFIX "simt_body_of_"

bool scope_is_masked(const scope *candidate)
{
    return candidate->kind >= SCOPE_MASKED_BRANCH;
}

scope *scope_mask_between(scope *inner, const scope *outer)
{
    for (; inner && inner != outer; inner = inner->parent)
        if (scope_is_masked(inner))
            return inner;
    return NULL;
}

static void enter(lint_walk *walk, scope_kind kind, const char *keyword)
{
    struct lint_function *function = &walk->function;
    scope *entered = lint_grow(NULL, 0, sizeof *entered);
    *entered = (scope){.kind = kind,
                       .keyword = keyword,
                       .parent = function->scope,
                       .previous = function->latest_scope,
                       .start = ++function->time};
    function->scope = function->latest_scope = entered;
}

static void leave(lint_walk *walk)
{
    walk->function.scope->end = ++walk->function.time;
    walk->function.scope = walk->function.scope->parent;
}

mention *walk_mention(lint_walk *walk, mention_kind kind, CXCursor cursor)
{
    struct lint_function *function = &walk->function;
    mention *added = APPEND(function->mentions, function->mention_count);
    *added = (mention){
        .kind = kind, .cursor = cursor, .scope = function->scope, .time = ++function->time};
    return added;
}

void walk_children(lint_walk *walk, CXCursor cursor)
{
    cursor_list children = syntax_children(cursor);
    control_check_block(walk, cursor, &children);
    for (size_t i = 0; i < children.count; i++)
        walk_node(walk, children.items[i]);
    free(children.items);
}

static void walk_within(lint_walk *walk, scope_kind kind, const char *keyword, CXCursor cursor)
{
    enter(walk, kind, keyword);
    walk_children(walk, cursor);
    leave(walk);
}

static void walk_if(lint_walk *walk, CXCursor statement)
{
    const char *keyword = control_branch_keyword(statement);
    cursor_list parts = syntax_children(statement);
    control_check_block(walk, statement, &parts);
    control_check_if(walk, statement);
    for (size_t i = 0; i < parts.count; i++) {
        /* The condition of an ELSE_IF is for the lanes that its IF left over. */
        bool is_masked = keyword && (i == 1 || (i == 0 && strcmp(keyword, "IF") != 0));
        bool has_scope = is_masked || i > 0;
        if (has_scope)
            enter(walk, is_masked ? SCOPE_MASKED_BRANCH : SCOPE_PLAIN_BRANCH, keyword);
        walk_node(walk, parts.items[i]);
        if (has_scope)
            leave(walk);
    }
    free(parts.items);
}

/* Clang leaves out the parts that a `for` lacks. The step is walked before the body, which suits: a
 * masked loop's step runs once the lanes that continued are back. */
static void walk_loop(lint_walk *walk, CXCursor loop)
{
    struct lint_function *function = &walk->function;
    cursor_list parts = syntax_children(loop);
    control_check_block(walk, loop, &parts);
    bool tests_second = parts.count > 2 && syntax_is_call_of(parts.items[1], "simt_lint_loop");
    bool is_masked = tests_second || syntax_is_call_of(parts.items[0], "simt_lint_loop");
    bool has_init = is_masked ? tests_second
                              : loop.kind == CXCursor_ForStmt && parts.count > 1 &&
                                    (parts.count == 4 || parts.items[0].kind == CXCursor_DeclStmt);

    size_t outer_variables = function->variable_count;
    if (has_init)
        walk_node(walk, parts.items[0]);
    enter(walk, is_masked ? SCOPE_MASKED_LOOP : SCOPE_PLAIN_LOOP,
          loop.kind == CXCursor_ForStmt ? "FOR" : "WHILE");
    for (size_t i = outer_variables; is_masked && i < function->variable_count; i++) {
        function->variables[i].home = function->scope;
        function->variables[i].is_loops_own = true;
    }
    for (size_t i = has_init; i < parts.count; i++)
        walk_node(walk, parts.items[i]);
    leave(walk);
    free(parts.items);
}

static void walk_expression(lint_walk *walk, CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        values_check_division(walk, cursor);
        arithmetic_check_operator(walk, cursor);
        if (assignments_check_operator(walk, cursor))
            return;
        break;
    case CXCursor_UnaryOperator:
        if (assignments_check_operator(walk, cursor))
            return;
        break;
    case CXCursor_CallExpr:
        control_check_masked_jump(walk, cursor);
        assignments_check_call(walk, cursor);
        values_check_write(walk, cursor);
        arithmetic_check_conversion(walk, cursor);
        break;
    case CXCursor_DeclRefExpr:
        assignments_note_read(walk, cursor);
        break;
    case CXCursor_CStyleCastExpr:
        values_check_cast(walk, cursor);
        break;
    case CXCursor_InitListExpr:
        values_check_initializer(walk, cursor);
        break;
    case CXCursor_UnaryExpr:
        return;
    default:
        break;
    }
    walk_children(walk, cursor);
}

void walk_node(lint_walk *walk, CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_IfStmt:
        walk_if(walk, cursor);
        return;
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
        walk_loop(walk, cursor);
        return;
    case CXCursor_DoStmt:
        walk_within(walk, syntax_is_zero(syntax_child(cursor, -1)) ? SCOPE_ONCE : SCOPE_PLAIN_LOOP,
                    NULL, cursor);
        return;
    case CXCursor_SwitchStmt:
        walk_within(walk, SCOPE_SWITCH, NULL, cursor);
        return;
    case CXCursor_VarDecl:
    case CXCursor_ParmDecl:
        assignments_declare(walk, cursor);
        break;
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
    case CXCursor_ReturnStmt:
    case CXCursor_GotoStmt:
    case CXCursor_LabelStmt:
        control_check_jump(walk, cursor);
        break;
    default:
        break;
    }
    walk_expression(walk, cursor);
}

static void walk_definition(lint_walk *walk, CXCursor cursor)
{
    struct lint_function *function = &walk->function;
    *function = (struct lint_function){.cursor = clang.getCanonicalCursor(cursor)};
    lint_name name = syntax_name(cursor);
    if (strncmp(name.text, KERNEL_PREFIX, strlen(KERNEL_PREFIX)) == 0)
        snprintf(function->kernel.text, sizeof function->kernel.text, "%s",
                 name.text + strlen(KERNEL_PREFIX));
    walk_within(walk, SCOPE_FUNCTION, NULL, cursor);
    control_finish_function(walk);
    assignments_finish_function(walk);

    free(function->variables);
    free(function->mentions);
    while (function->latest_scope) {
        scope *previous = function->latest_scope->previous;
        free(function->latest_scope);
        function->latest_scope = previous;
    }
}

void walk_file(lint_walk *walk)
{
    cursor_list declarations = syntax_children(clang.getTranslationUnitCursor(walk->unit.tree));
    for (size_t i = 0; i < declarations.count; i++) {
        CXCursor cursor = declarations.items[i];
        if ((cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_VarDecl) &&
            syntax_is_in_users_file(&walk->unit, cursor))
            walk_definition(walk, cursor);
    }
    free(declarations.items);
    free(walk->outputs);
}
