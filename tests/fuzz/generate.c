/* generate FIRST_SEED COUNT
 *
 * Writes a C file of random kernels, one for each seed. All of them end, and none has a race, so
 * each has one right answer. dialect.h turns the same text into their scalar twins. */
#include "../kernel/random.h"
#include "expression.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_NESTING = 4, KERNEL_STATEMENTS = 8, HELPER_STATEMENTS = 3 };

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define ONE_OF(at, ...) \
    (const char *[]){   \
        __VA_ARGS__}[random_below((at)->names.random, COUNT_OF(((const char *[]){__VA_ARGS__})))]

typedef enum helper_kind { NO_HELPER, VALUE_HELPER, VOID_HELPER, BARRIER_HELPER } helper_kind;

/* What may be written at some point of a function. Inner blocks get a copy. */
typedef struct place {
    scope names;
    int nesting;
    int *statements_left;
    bool in_loop;       /* The innermost loop is a masked one. */
    bool converged;     /* Barriers may be used: every live thread of the block gets here. */
    const char *leave;  /* How to return from this function, or NULL. */
    helper_kind helper; /* The one that may be called. */
} place;

static bool one_in(const place *at, int n)
{
    return random_below(at->names.random, n) == 0;
}

static void line(const place *at, const char *text)
{
    printf("%*s", 4 * at->nesting, "");
    expand(&at->names, text);
    putchar('\n');
}

static void statement(place *at);

static place inside(const place *outer)
{
    place inner = *outer;
    inner.nesting++;
    inner.converged = false;
    return inner;
}

static const char *jump(const place *at)
{
    if (one_in(at, 4))
        return at->leave;
    return at->in_loop ? ONE_OF(at, "BREAK;", "CONTINUE;") : NULL;
}

/* Writes the statements of a block and its closing brace. */
static void finish_block(const place *outer, place inner, bool may_jump)
{
    do
        statement(&inner);
    while (*inner.statements_left > 0 && !one_in(&inner, 2));
    const char *last = may_jump && one_in(&inner, 2) ? jump(&inner) : NULL;
    if (last)
        line(&inner, last);
    line(outer, "}");
}

static void branch(place *at)
{
    line(at, "IF ($C) {");
    finish_block(at, inside(at), true);
    while (one_in(at, 4)) {
        line(at, "ELSE_IF ($C) {");
        finish_block(at, inside(at), true);
    }
    if (one_in(at, 2)) {
        line(at, "ELSE {");
        finish_block(at, inside(at), true);
    }
}

static void uniform_branch(place *at)
{
    place inner = inside(at);
    inner.converged = at->converged;
    line(at, "if ((knob + (unsigned)BLOCK) % 3u != 0u) {");
    finish_block(at, inner, true);
}

static void uniform_loop(place *at)
{
    place inner = inside(at);
    inner.converged = at->converged;
    inner.in_loop = false;
    line(at, "for (unsigned turn = 0; turn < $s % 4u; turn++) {");
    finish_block(at, inner, false);
}

static void declare_counter(place *at)
{
    at->names.counters |= 1u << at->names.variables++;
}

/* Declares a counter that outlives its loop, and returns the place of the loop's body. */
static place before_loop(place *at)
{
    printf("%*svuint v%d = ", 4 * at->nesting, "", at->names.variables);
    expand(&at->names, "$u & 7u;\n");
    declare_counter(at);
    place inner = inside(at);
    inner.in_loop = true;
    return inner;
}

static void masked_loop(place *at)
{
    const char *header = ONE_OF(at, "FOR (, $n < $ku, SET($n, $n + 1u)) {", "WHILE ($n < 7u) {",
                                "WHILE (($n < 9u) & ($c)) {");
    place inner = before_loop(at);
    line(at, header);
    if (header[0] == 'W')
        line(&inner, "SET($n, $n + 1u);");
    finish_block(at, inner, true);
}

static void counted_loop(place *at)
{
    place inner = inside(at);
    inner.in_loop = true;
    declare_counter(&inner);
    printf("%*s", 4 * at->nesting, "");
    expand(&inner.names, "FOR (vuint $n = ");
    expand(&at->names, "$v & 3u, (");
    expand(&at->names, "$u & 7u) > ");
    expand(&inner.names, "$n, $n += 1u) {\n");
    finish_block(at, inner, true);
}

static void endless_loop(place *at)
{
    place inner = before_loop(at);
    line(at, "WHILE (1) {");
    line(&inner, "SET($n, $n + 1u);");
    line(&inner, "IF ($n > 6u) { BREAK; }");
    finish_block(at, inner, true);
}

/* An index that a loop carries, whose pattern may or may not last. */
static void walk(place *at)
{
    place inner = inside(at);
    line(at, "{");
    line(&inner, "vint at = $X;");
    line(&inner,
         ONE_OF(at, "for (unsigned turn = 0; turn <= knob; turn++, at += $y)",
                "for (unsigned turn = 0; turn <= knob; turn++, at += threadIdx.x * (int)turn)",
                "for (unsigned turn = 0; turn < 3u * knob; turn++, at += 10$k)",
                "FOR (vint last = at + 1$k00, at < last, at += blockDim.x + 64)",
                "FOR (vint last = at + 7$k, at < last, SET(at, at + 1))",
                "FOR (vint last = at + 7$k, at < last, at += blockDim.x + 9)",
                "FOR (vuint left = $v & 3u, left != 0u, left -= 1u, SET(at, at + $y))"));
    line(&inner, "    SET(v0, v0 * 3u + LOAD(WIDE, at + $y));");
    line(at, "}");
}

/* A loop of arithmetic alone, with a variable that may not outlive it. */
static void iterate(place *at)
{
    place outer = inside(at);
    line(at, "{");
    line(&outer, "vuint z = $v * 2654435761u, rounds = to_uint(0u);");
    line(&outer,
         ONE_OF(at, "WHILE (rounds < 9u) {", "WHILE ((rounds < 9u) & ((z & 0x700u) != 0u)) {"));
    place inner = inside(&outer);
    for (int count = 0; count < 3; count++)
        line(&inner, ONE_OF(at, "IF ((z & 0x70u) == 0u) { BREAK; }", "SET(z, z * 5u + $v);",
                            "SET(z, z * 5u + $v);", "IF ((z & 4u) != 0u) { SET(z, z >> 1); }",
                            "SET($w, $v ^ z);", "IF ($c) { SET(rounds, rounds + 1u); CONTINUE; }",
                            "IF (z > $v) { SET($w, $v + 1u); } ELSE { SET(z, z + $s); }"));
    line(&inner, "SET(rounds, rounds + 1u);");
    line(&outer, "}");
    line(&outer, ONE_OF(at, "SET(v0, v0 + rounds);", "SET(v0, v0 + rounds);", "SET(v0, v0 + z);"));
    line(at, "}");
}

/* Threads write their own cells of the tile, and between two barriers read any. */
static void exchange(place *at, const char *store)
{
    place inner = inside(at);
    inner.names.tile_ready = true;
    line(at, store);
    line(at, "__syncthreads();");
    line(at, "{");
    line(&inner, "SET($w, $v + LOAD(tile, $t));");
    finish_block(at, inner, false);
    line(at, ONE_OF(at, "__syncthreads();", "SET(v0, v0 + (unsigned)__syncthreads_count($c));"));
}

/* The steps of a tree or a network, with values that change places from one to the next. */
static void network(place *at)
{
    place inner = inside(at);
    inner.converged = true;
    line(at, ONE_OF(at, "for (int step = 32; step > 0; step /= 4) {",
                    "for (int step = 1; step < BLOCK_THREADS; step *= 4) {"));
    line(&inner, "STORE(tile, LOCAL_ID, v0);");
    line(&inner, "__syncthreads();");
    line(&inner, "vuint other = LOAD(tile, min(LOCAL_ID ^ (step + $k), BLOCK_THREADS - 1));");
    line(&inner, "__syncthreads();");
    line(&inner, "SET(v0, v1);");
    line(&inner, ONE_OF(at, "SET(v1, other);", "IF ($C) { SET(v1, other + $v); }"));
    line(at, "}");
}

static void guarded_jump(place *at)
{
    place inner = inside(at);
    const char *text = jump(at);
    line(at, "IF ($C) {");
    line(&inner, "SET($w, $v + 1u);");
    if (text)
        line(&inner, text);
    line(at, "}");
}

static bool call_helper(place *at)
{
    if (at->helper == VALUE_HELPER)
        line(at, "SET($w, HELPER(HELPER_ARGUMENTS, $v, $v, real));");
    else if (at->helper == VOID_HELPER || (at->helper == BARRIER_HELPER && at->converged))
        line(at, "HELPER(HELPER_ARGUMENTS, $v, $v, real);");
    else
        return false;
    at->helper = NO_HELPER;
    return true;
}

static void simple_statement(place *at)
{
    if (one_in(at, 3) && call_helper(at))
        return;
    const char *rare =
        ONE_OF(at, "STORE(out->halves, GLOBAL_ID, $v);", "atomicAdd(out->counters, $U & 7u, $U);");
    line(at, ONE_OF(at, "SET($w, $u);", "SET(v0, v0 * 5u + $U);", "SET(v0, v0 * 5u + $U);",
                    "SET(v1, v1 ^ $u);", "SET(v1, v1 + $s);", "SET($w, $s);", "SET(real, $f);",
                    "SET(v0, v0 + LOAD(WIDE, $X));", "SET(v1, v1 * 3u + $ku);",
                    "STORE(out->words$o, $U);", rare));
}

static void statement(place *at)
{
    static void (*const compound[])(place *) = {
        branch,       branch,         branch,       masked_loop, counted_loop, endless_loop,
        uniform_loop, uniform_branch, guarded_jump, walk,        iterate,
    };
    if (--*at->statements_left <= 0 || at->nesting > MAX_NESTING || one_in(at, 3))
        simple_statement(at);
    else if (at->converged && one_in(at, 8))
        exchange(at, "IF ($C) { STORE(tile, LOCAL_ID, $v); }");
    else if (at->converged && one_in(at, 8))
        network(at);
    else if (at->in_loop && one_in(at, 3))
        guarded_jump(at);
    else
        compound[random_below(at->names.random, COUNT_OF(compound))](at);
}

static void statements(place *at)
{
    while (*at->statements_left > 0)
        statement(at);
}

/* A helper with a barrier does not return early: those threads would go on to another barrier. */
static void helper(const place *caller)
{
    static const char *const leave[] = {NULL, "RETURN_VALUE($v + $s);", "RETURN;", NULL};
    helper_kind kind = caller->helper;
    int left = HELPER_STATEMENTS;
    place at = {caller->names, 1, &left, .leave = leave[kind]};
    printf("SIMT_DEVICE %s HELPER(HELPER_PARAMETERS, vuint v0, vuint v1, vfloat real)\n{\n",
           kind == VALUE_HELPER ? "vuint" : "void");
    if (kind == BARRIER_HELPER)
        exchange(&at, "STORE(tile, LOCAL_ID, $u);");
    else
        statements(&at);
    line(&at, kind == VALUE_HELPER ? "RETURN_VALUE(v0 ^ v1);"
                                   : "STORE(out->words[5], GLOBAL_ID, v0 ^ v1);");
    printf("}\n\n");
}

/* Compiling is nearly all of the cost. It goes by the number of memory accesses, and of copies that
 * the engine makes for block shapes, so each kernel has only some features and serves some shapes.
 */
static void kernel(unsigned seed)
{
    uint64_t random = seed;
    int left = KERNEL_STATEMENTS;
    place at = {{&random, .variables = 2},
                1,
                &left,
                .leave = "STORE(out->words[5], GLOBAL_ID, v0 ^ v1); RETURN;"};
    at.converged = one_in(&at, 3);
    printf("#undef HELPER\n#define HELPER helper_%u\n\n", seed);
    if (one_in(&at, 3)) {
        at.helper = (helper_kind)(VALUE_HELPER + random_below(&random, at.converged ? 3 : 2));
        left -= HELPER_STATEMENTS;
        helper(&at);
    }
    printf("FUZZ_KERNEL(kernel_%u)\n{\n", seed);
    line(&at, ONE_OF(&at, "if (blockDim.x % 32 != 0) return;", "if (blockDim.x != 16) return;",
                     "if (blockDim.x != 8) return;", "if (blockDim.x % 16 == 0) return;"));
    /* Without shared memory, a kernel's warps may sweep across blocks. */
    line(&at, at.converged ? "SHARED(unsigned, tile, FUZZ_MAX_THREADS);" : "unsigned *tile = 0;");
    line(&at, "vuint v1 = to_uint(GLOBAL_ID), v0 = (v1 + knob) * v1 * 2654435761u >> 7;");
    line(&at, "vfloat real = to_float(to_int(v0 & 255u)) * 0.03f;");
    if (at.converged) {
        line(&at, "STORE(tile, LOCAL_ID, v0);");
        statement(&at);
        exchange(&at, "IF ($C) { STORE(tile, LOCAL_ID, $v); }");
    }
    statements(&at);
    call_helper(&at);
    line(&at, "STORE(out->words[6], GLOBAL_ID, v0 * 31u + v1 + BITS_OF(real));");
    printf("}\n\n");
}

static bool parse(const char *text, unsigned *value)
{
    char *end;
    unsigned long parsed = strtoul(text, &end, 10);
    *value = (unsigned)parsed;
    return end != text && *end == '\0' && parsed <= INT32_MAX;
}

int main(int argc, char **argv)
{
    unsigned first, count;
    if (argc != 3 || !parse(argv[1], &first) || !parse(argv[2], &count) || count == 0) {
        fprintf(stderr, "usage: generate FIRST_SEED COUNT\n");
        return 2;
    }
    printf("#include \"dialect.h\"\n\n");
    for (unsigned i = 0; i < count; i++)
        kernel(first + i);
    printf("FUZZ_CASES(%u, %u) = {\n", first, count);
    for (unsigned i = 0; i < count; i++)
        printf("    kernel_%u,\n", first + i);
    printf("};\n");
    return fclose(stdout) != 0;
}
