#include "lint/walk.h"

#include <string.h>

const char *control_branch_keyword(CXCursor statement)
{
    if (statement.kind != CXCursor_IfStmt)
        return NULL;
    CXCursor condition = syntax_child(statement, 0);
    if (syntax_is_call_of(condition, "simt_lint_if"))
        return "IF";
    if (syntax_is_call_of(condition, "simt_lint_else_if"))
        return "ELSE_IF";
    return syntax_is_call_of(condition, "simt_lint_else") ? "ELSE" : NULL;
}

static bool can_have_else(CXCursor statement)
{
    while (statement.kind == CXCursor_LabelStmt || statement.kind == CXCursor_CaseStmt ||
           statement.kind == CXCursor_DefaultStmt)
        statement = syntax_child(statement, -1);
    const char *keyword = control_branch_keyword(statement);
    return keyword && strcmp(keyword, "ELSE") != 0;
}

void control_check_block(lint_walk *walk, CXCursor block, const cursor_list *statements)
{
    for (size_t i = 0; i < statements->count; i++) {
        const char *keyword = control_branch_keyword(statements->items[i]);
        if (!keyword || strcmp(keyword, "IF") == 0)
            continue;
        if (block.kind != CXCursor_CompoundStmt || i == 0 ||
            !can_have_else(statements->items[i - 1]))
            lint_report(walk, statements->items[i], "misplaced-else",
                        "put the IF and its ELSE in one pair of braces, with nothing between them",
                        "this %s does not directly follow an IF in the same braces", keyword);
    }
}

void control_check_if(lint_walk *walk, CXCursor statement)
{
    CXCursor otherwise = syntax_child(statement, 2);
    if (otherwise.kind && control_branch_keyword(statement))
        lint_report(walk, otherwise, "plain-else", "write ELSE, or ELSE_IF (condition)",
                    "plain `else` after %s runs only if no lane took the branch",
                    control_branch_keyword(statement));
}

static bool is_loop(const scope *candidate)
{
    return candidate->kind == SCOPE_ONCE || candidate->kind == SCOPE_PLAIN_LOOP ||
           candidate->kind == SCOPE_MASKED_LOOP;
}

static void check_loop_jump(lint_walk *walk, CXCursor statement)
{
    bool is_break = statement.kind == CXCursor_BreakStmt;
    scope *target = walk->function.scope;
    while (target && !is_loop(target) && !(is_break && target->kind == SCOPE_SWITCH))
        target = target->parent;
    if (!target)
        return;
    const scope *crossed = scope_mask_between(walk->function.scope, target);
    const char *fix = is_break ? "write BREAK;" : "write CONTINUE;";
    if (target->kind != SCOPE_MASKED_LOOP)
        fix = is_break ? "make the loop a FOR or WHILE, and write BREAK;"
                       : "make the loop a FOR or WHILE, and write CONTINUE;";
    if (target->kind == SCOPE_SWITCH)
        fix = "put the rest of the case under ELSE";
    if (crossed)
        lint_report(walk, statement, "plain-jump", fix,
                    "plain `%s` under %s takes the inactive lanes with it",
                    is_break ? "break" : "continue", crossed->keyword);
    else if (is_break && target->has_continued)
        lint_report(walk, statement, "plain-jump", fix,
                    "plain `break` also ends the loop for the lanes that took CONTINUE");
}

static void check_return(lint_walk *walk, CXCursor statement)
{
    const scope *crossed = scope_mask_between(walk->function.scope, NULL);
    bool has_value = syntax_child(statement, 0).kind;
    if (crossed)
        lint_report(walk, statement, "plain-jump",
                    has_value ? "write RETURN_VALUE(value); for every return of this helper"
                              : "write RETURN;",
                    "plain `return` under %s takes the inactive lanes with it", crossed->keyword);
    else if (has_value)
        walk_mention(walk, MENTION_PLAIN_RETURN, statement);
}

void control_check_jump(lint_walk *walk, CXCursor statement)
{
    if (!syntax_is_users(&walk->unit, statement))
        return;
    if (statement.kind == CXCursor_ReturnStmt)
        check_return(walk, statement);
    else if (statement.kind == CXCursor_GotoStmt)
        walk_mention(walk, MENTION_GOTO, statement);
    else if (statement.kind == CXCursor_LabelStmt)
        walk_mention(walk, MENTION_LABEL, statement);
    else
        check_loop_jump(walk, statement);
}

void control_check_masked_jump(lint_walk *walk, CXCursor call)
{
    bool returns_value = syntax_is_call_of(call, "simt_lint_return_value");
    walk->function.returns_values |= returns_value;
    walk->function.has_returned |= returns_value || syntax_is_call_of(call, "simt_lint_return");

    bool is_break = syntax_is_call_of(call, "simt_lint_break");
    if (!is_break && !syntax_is_call_of(call, "simt_lint_continue"))
        return;
    scope *loop = walk->function.scope;
    while (loop && loop->kind != SCOPE_PLAIN_LOOP && loop->kind != SCOPE_MASKED_LOOP)
        loop = loop->parent;
    if (loop && loop->kind == SCOPE_MASKED_LOOP)
        loop->has_continued |= !is_break;
    else
        lint_report(walk, call, "plain-loop",
                    "make the loop FOR (init, condition, step) or WHILE (condition)",
                    "%s acts on a WHILE or FOR, and the nearest loop is not one",
                    is_break ? "BREAK" : "CONTINUE");
}

static void check_goto(lint_walk *walk, const mention *jump)
{
    lint_name label = syntax_name(syntax_child(jump->cursor, 0));
    for (size_t i = 0; i < walk->function.mention_count; i++) {
        const mention *target = &walk->function.mentions[i];
        if (target->kind != MENTION_LABEL ||
            strcmp(syntax_name(target->cursor).text, label.text) != 0)
            continue;
        const scope *from = scope_mask_between(jump->scope, NULL);
        const scope *to = scope_mask_between(target->scope, NULL);
        if (from != to)
            lint_report(walk, jump->cursor, "plain-jump",
                        "use BREAK, CONTINUE or RETURN, or SET a flag and test it with IF",
                        "`goto %s` crosses %s, and all lanes jump together", label.text,
                        (from ? from : to)->keyword);
    }
}

void control_finish_function(lint_walk *walk)
{
    for (size_t i = 0; i < walk->function.mention_count; i++) {
        const mention *found = &walk->function.mentions[i];
        if (found->kind == MENTION_GOTO)
            check_goto(walk, found);
        if (found->kind == MENTION_PLAIN_RETURN && walk->function.returns_values)
            lint_report(walk, found->cursor, "mixed-return", "write RETURN_VALUE(value);",
                        "plain `return` drops what other lanes gave to RETURN_VALUE");
    }
}
