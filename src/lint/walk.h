/* The state of the lint as it walks one file, and the rules that it applies on the way. */
#ifndef SIMT_LINT_WALK_H
#define SIMT_LINT_WALK_H

#include "lint/syntax.h"

#include <jansson.h>

typedef enum scope_kind {
    SCOPE_FUNCTION,
    SCOPE_PLAIN_BRANCH,
    SCOPE_SWITCH,
    SCOPE_ONCE, /* do { } while (0) */
    SCOPE_PLAIN_LOOP,
    SCOPE_MASKED_BRANCH,
    SCOPE_MASKED_LOOP,
} scope_kind;

/* The part of a function that one control statement governs. Times count the nodes visited. */
typedef struct scope {
    scope_kind kind;
    const char *keyword; /* Of a masked statement. */
    struct scope *parent, *previous;
    unsigned start, end;
    bool has_continued; /* Some lanes may have left this round of a masked loop by now. */
} scope;

typedef struct variable {
    CXCursor declaration;
    scope *home;
    unsigned time;
    int parameter;     /* Its position, or -1. */
    bool is_loops_own; /* Declared by a FOR. */
} variable;

typedef enum mention_kind {
    MENTION_READ,
    MENTION_OVERWRITE,
    MENTION_MASKED_UNIFORM_WRITE,
    MENTION_GOTO,
    MENTION_LABEL,
    MENTION_PLAIN_RETURN,
} mention_kind;

/* Something that can only be judged once the whole function has been seen. */
typedef struct mention {
    mention_kind kind;
    CXCursor cursor;
    scope *scope;
    size_t variable;
    unsigned time;
    bool follows_continue;
} mention;

/* A helper's pointer parameter, through which it assigns all lanes. */
typedef struct lane_output {
    CXCursor helper, assignment;
    int parameter;
} lane_output;

typedef struct lint_walk {
    lint_unit unit;
    json_t *findings;
    bool finds_errors;
    lane_output *outputs;
    size_t output_count;

    struct lint_function {
        CXCursor cursor;
        lint_name kernel; /* Empty in other functions. */
        scope *scope, *latest_scope;
        unsigned time;
        int parameter_count;
        bool has_returned, returns_values;
        variable *variables;
        mention *mentions;
        size_t variable_count, mention_count;
    } function;
} lint_walk;

/* walk.c */
void walk_file(lint_walk *walk);
void walk_node(lint_walk *walk, CXCursor cursor);
void walk_children(lint_walk *walk, CXCursor cursor);
mention *walk_mention(lint_walk *walk, mention_kind kind, CXCursor cursor);
bool scope_is_masked(const scope *candidate);
/* The innermost masked scope that holds `inner`, or is it, and lies inside `outer`. Or NULL. */
scope *scope_mask_between(scope *inner, const scope *outer);

/* report.c. Returns the finding, or NULL if it was made before. */
__attribute__((format(printf, 5, 6))) json_t *lint_report(lint_walk *walk, CXCursor cursor,
                                                          const char *kind, const char *fix,
                                                          const char *format, ...);
void lint_add_location(json_t *finding, CXCursor cursor, const char *note);
/* For what GCC would refuse to compile: an error even among warnings. NULL does nothing. */
void lint_make_error(json_t *finding);

/* control.c: statements that cross or misplace a mask. */
void control_check_block(lint_walk *walk, CXCursor block, const cursor_list *statements);
void control_check_if(lint_walk *walk, CXCursor statement);
void control_check_jump(lint_walk *walk, CXCursor statement);
void control_check_masked_jump(lint_walk *walk, CXCursor call);
void control_finish_function(lint_walk *walk);
/* "IF", "ELSE_IF" or "ELSE" if the statement is one, and otherwise NULL. */
const char *control_branch_keyword(CXCursor statement);

/* assignments.c: writes that ignore the mask. */
void assignments_declare(lint_walk *walk, CXCursor declaration);
void assignments_note_read(lint_walk *walk, CXCursor reference);
/* If the operator assigns, walks its operands, checks it and returns true. */
bool assignments_check_operator(lint_walk *walk, CXCursor operation);
void assignments_check_call(lint_walk *walk, CXCursor call);
void assignments_finish_function(lint_walk *walk);

/* values.c: expressions that mean something else for lanes. */
void values_check_cast(lint_walk *walk, CXCursor cast);
void values_check_initializer(lint_walk *walk, CXCursor list);
void values_check_division(lint_walk *walk, CXCursor operation);
void values_check_write(lint_walk *walk, CXCursor call);

/* arithmetic.c: operands that do not combine as C's scalars would. */
void arithmetic_check_operator(lint_walk *walk, CXCursor cursor);
void arithmetic_check_conversion(lint_walk *walk, CXCursor call);
/* For a value whose size matters, and not only whether it is zero. */
void arithmetic_check_number(lint_walk *walk, CXCursor value);

#endif
