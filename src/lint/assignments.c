#include "lint/walk.h"

#include <stdio.h>
#include <string.h>

/* What an assignment's left side is part of. */
typedef struct target {
    bool is_valid;    /* It is an lvalue. */
    bool is_indirect; /* It is reached through a pointer, or lives outside of the function. */
    bool has_lanes;   /* It is lanes, or one lane, or holds lanes. */
    variable *base;   /* The variable, or the pointer. May be NULL if indirect. */
    CXCursor reference;
} target;

void assignments_declare(lint_walk *walk, CXCursor declaration)
{
    struct lint_function *function = &walk->function;
    if (declaration.kind == CXCursor_VarDecl && clang.Cursor_hasVarDeclGlobalStorage(declaration))
        return;
    int parameter = declaration.kind == CXCursor_ParmDecl ? function->parameter_count++ : -1;
    *APPEND(function->variables, function->variable_count) =
        (variable){declaration, function->scope, ++function->time, parameter, false};
}

static variable *variable_of(const lint_walk *walk, CXCursor reference)
{
    CXCursor declaration = clang.getCursorReferenced(reference);
    for (size_t i = walk->function.variable_count; i-- > 0;)
        if (clang.equalCursors(walk->function.variables[i].declaration, declaration))
            return &walk->function.variables[i];
    return NULL;
}

static void note(lint_walk *walk, mention_kind kind, CXCursor cursor, const variable *subject)
{
    mention *added = walk_mention(walk, kind, cursor);
    const scope *mask = scope_mask_between(added->scope, NULL);
    added->variable = (size_t)(subject - walk->function.variables);
    added->follows_continue = mask && mask->has_continued;
}

void assignments_note_read(lint_walk *walk, CXCursor reference)
{
    const variable *read = variable_of(walk, reference);
    if (read)
        note(walk, MENTION_READ, reference, read);
}

static bool starts_with(const lint_walk *walk, CXCursor cursor, const char *token)
{
    return strcmp(syntax_first_token(&walk->unit, cursor).text, token) == 0;
}

static target target_of(const lint_walk *walk, CXCursor cursor);

static target pointee_of(const lint_walk *walk, CXCursor pointer)
{
    pointer = syntax_without_conversions(pointer);
    if (pointer.kind == CXCursor_UnaryOperator && starts_with(walk, pointer, "&"))
        return target_of(walk, syntax_child(pointer, 0));
    bool is_name = pointer.kind == CXCursor_DeclRefExpr;
    variable *base = is_name ? variable_of(walk, pointer) : NULL;
    /* libclang shows a parameter with the array type that it was declared with. */
    if (syntax_is_array(syntax_type(pointer)) && !(base && base->parameter >= 0))
        return target_of(walk, pointer);
    if (pointer.kind == CXCursor_BinaryOperator)
        return pointee_of(walk, syntax_child(pointer, 0));
    return (target){.is_valid = true, .is_indirect = true, .base = base, .reference = pointer};
}

/* C converts every operand that it reads. One that is still an lvalue is written, or has its
 * address taken. */
static target target_of(const lint_walk *walk, CXCursor cursor)
{
    cursor = syntax_without_parentheses(cursor);
    target found = {0};
    if (cursor.kind == CXCursor_DeclRefExpr) {
        int kind = clang.getCursorReferenced(cursor).kind;
        variable *base = variable_of(walk, cursor);
        found = (target){kind == CXCursor_VarDecl || kind == CXCursor_ParmDecl, !base, false, base,
                         cursor};
    } else if (cursor.kind == CXCursor_MemberRefExpr ||
               cursor.kind == CXCursor_ArraySubscriptExpr) {
        CXCursor whole = syntax_child(cursor, 0);
        CXType type = syntax_type(whole);
        bool is_part = type.kind == CXType_Record || type.kind == CXType_Vector;
        found = is_part ? target_of(walk, whole) : pointee_of(walk, whole);
        found.has_lanes = syntax_is_lanes(type);
    } else if (cursor.kind == CXCursor_UnaryOperator && starts_with(walk, cursor, "*")) {
        found = pointee_of(walk, syntax_child(cursor, 0));
        found.has_lanes = false;
    }
    found.has_lanes |= found.is_valid && syntax_holds_lanes(syntax_type(cursor));
    return found;
}

/* Why lanes that could still read the target may be off here, or NULL if they cannot be. */
static const char *reason_for_mask(const lint_walk *walk, const target *written, char text[32])
{
    const variable *base = written->is_indirect ? NULL : written->base;
    const scope *mask = scope_mask_between(walk->function.scope, base ? base->home : NULL);
    if (mask) {
        snprintf(text, 32, "under %s", mask->keyword);
        return text;
    }
    if (base && base->is_loops_own && base->home->has_continued)
        return "after CONTINUE";
    return !base && written->has_lanes && walk->function.has_returned ? "after RETURN" : NULL;
}

/* A helper runs under its caller's mask, so whether this is a mistake depends on the call. */
static void note_output(lint_walk *walk, const target *written, CXCursor assignment)
{
    if (!written->is_indirect || !written->base || written->base->parameter < 0)
        return;
    lane_output output = {walk->function.cursor, assignment, written->base->parameter};
    for (size_t i = 0; i < walk->output_count; i++)
        if (walk->outputs[i].parameter == output.parameter &&
            clang.equalCursors(walk->outputs[i].helper, output.helper))
            return;
    *APPEND(walk->outputs, walk->output_count) = output;
}

static void check_write(lint_walk *walk, CXCursor operation, const target *written)
{
    char text[32], fix[384];
    const char *reason = reason_for_mask(walk, written, text);
    lint_name name = syntax_name(written->reference);
    if (!reason) {
        if (written->has_lanes)
            note_output(walk, written, operation);
    } else if (written->has_lanes) {
        bool is_whole = clang.equalCursors(syntax_without_parentheses(syntax_child(operation, 0)),
                                           written->reference);
        snprintf(fix, sizeof fix, "write SET(%s, value), or SET_UNMASKED if all lanes are meant",
                 is_whole ? name.text : "target");
        lint_report(walk, operation, "unmasked-assignment", fix,
                    "plain assignment %s `%s` %s overwrites the inactive lanes too",
                    written->is_indirect ? "through" : "to", name.text, reason);
    } else if (written->is_indirect || !written->base) {
        lint_report(walk, operation, "unmasked-store",
                    "write STORE(pointer, index, value), or use an atomic",
                    "plain store %s happens once for the warp, and the checker cannot see it",
                    reason);
    } else if (written->base->is_loops_own && written->base->home->has_continued) {
        lint_report(walk, operation, "unmasked-assignment", "make it a lane variable, and use SET",
                    "`%s` is uniform, so changing it %s changes it for the inactive lanes too",
                    name.text, reason);
    } else {
        note(walk, MENTION_MASKED_UNIFORM_WRITE, operation, written->base);
    }
}

bool assignments_check_operator(lint_walk *walk, CXCursor operation)
{
    CXCursor left = syntax_without_parentheses(syntax_child(operation, 0));
    if (left.kind == CXCursor_UnexposedExpr || !syntax_is_users(&walk->unit, left))
        return false;
    if (!target_of(walk, left).is_valid)
        return false;
    bool is_unary = operation.kind == CXCursor_UnaryOperator;
    if (is_unary &&
        (starts_with(walk, operation, "&") || starts_with(walk, operation, "__extension__")))
        return false;

    bool overwrites =
        operation.kind == CXCursor_BinaryOperator && left.kind == CXCursor_DeclRefExpr;
    if (!is_unary)
        walk_node(walk, syntax_child(operation, 1));
    if (!overwrites)
        walk_node(walk, left);
    /* Walking may have moved the variables. */
    target written = target_of(walk, left);
    if (overwrites && written.base)
        note(walk, MENTION_OVERWRITE, operation, written.base);
    check_write(walk, operation, &written);
    return true;
}

void assignments_check_call(lint_walk *walk, CXCursor call)
{
    if (!walk->output_count)
        return;
    CXCursor helper = clang.getCanonicalCursor(clang.getCursorReferenced(call));
    for (size_t i = 0; i < walk->output_count; i++) {
        lane_output output = walk->outputs[i];
        CXCursor argument = syntax_child(call, output.parameter + 1);
        if (!clang.equalCursors(output.helper, helper) || !argument.kind)
            continue;
        char text[32];
        target written = pointee_of(walk, argument);
        written.has_lanes = true;
        const char *reason = written.is_valid ? reason_for_mask(walk, &written, text) : NULL;
        if (!reason) {
            note_output(walk, &written, output.assignment);
            continue;
        }
        json_t *finding = lint_report(
            walk, call, "unmasked-assignment", "give the helper SIMT_WARP, and use SET in it",
            "calling `%s` %s overwrites the inactive lanes of `%s` too", syntax_name(call).text,
            reason, syntax_name(written.reference).text);
        if (finding)
            lint_add_location(finding, output.assignment, "it assigns all lanes here");
    }
}

static bool is_within(const scope *outer, unsigned time)
{
    return outer->start <= time && time <= outer->end;
}

/* When the variable last got a whole new value, whichever path led to the read. */
static unsigned time_of_overwrite(const struct lint_function *function, const mention *read)
{
    for (const mention *earlier = read; earlier-- != function->mentions;)
        if (earlier->kind == MENTION_OVERWRITE && earlier->variable == read->variable &&
            is_within(earlier->scope, read->time))
            return earlier->time;
    return function->variables[read->variable].time;
}

/* Whether lanes that were off at the write can get to the read, afterwards or in a later round. */
static bool can_see(const struct lint_function *function, const mention *read, const mention *write)
{
    const scope *mask = scope_mask_between(write->scope, NULL);
    unsigned overwritten = time_of_overwrite(function, read);
    if (read->time > mask->end && overwritten < mask->start)
        return true;
    if (write->follows_continue && is_within(mask, read->time) && overwritten < mask->start)
        return true;
    for (const scope *loop = mask->parent; loop; loop = loop->parent)
        if ((loop->kind == SCOPE_PLAIN_LOOP || loop->kind == SCOPE_MASKED_LOOP) &&
            is_within(loop, read->time) && overwritten < loop->start)
            return true;
    return false;
}

static void check_uniform_write(lint_walk *walk, const mention *write)
{
    const struct lint_function *function = &walk->function;
    for (size_t i = 0; i < function->mention_count; i++) {
        const mention *read = &function->mentions[i];
        if (read->kind != MENTION_READ || read->variable != write->variable ||
            !can_see(function, read, write))
            continue;
        json_t *finding = lint_report(
            walk, write->cursor, "unmasked-assignment", "make it a lane variable, and use SET",
            "`%s` is uniform, so changing it under %s changes it for the inactive lanes too",
            syntax_name(read->cursor).text, scope_mask_between(write->scope, NULL)->keyword);
        if (finding)
            lint_add_location(finding, read->cursor, "they may read it here");
        return;
    }
}

void assignments_finish_function(lint_walk *walk)
{
    for (size_t i = 0; i < walk->function.mention_count; i++)
        if (walk->function.mentions[i].kind == MENTION_MASKED_UNIFORM_WRITE)
            check_uniform_write(walk, &walk->function.mentions[i]);
}
