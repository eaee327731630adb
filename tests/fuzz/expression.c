#include "expression.h"
#include "../kernel/random.h"

#include <stdio.h>

enum { MAX_DEPTH = 2 };

/* The alternatives for one placeholder. Only the first `leaves` are taken past MAX_DEPTH. */
typedef struct rule {
    const char *const *choices;
    int count, leaves;
} rule;

#define RULE(leaves, ...)                                                  \
    {                                                                      \
        (const char *const[]){__VA_ARGS__},                                \
            sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *), leaves \
    }

static const rule grammar[128] = {
    ['u'] = RULE(4, "$v", "$v", "$v", "to_uint(threadIdx.x)", "($u + $U)", "($u - $U)", "($u ^ $U)",
                 "($u * 2654435761u)", "($u >> $k)", "($v + $s)", "($v * 3u + $U)", "min($v, $U)",
                 "max($v, $U)", "select($c, $v, $U)", "divide($v, $U & 7u)", "modulo($v, $s)",
                 "shift_left($v, $U & 63u)", "shift_right($v, $s)", "to_uint($f)",
                 "LOAD(in->words, $i)", "LOAD(in->words, $i)", "to_uint(LOAD(in->bytes, $i))",
                 "to_uint(LOAD(in->longs, $i) >> 20)", "LOAD(out->words$o)", "LOAD(WIDE, $X)",
                 "LOAD(WIDE, $X)"),
    ['U'] = RULE(2, "$v", "$s", "$u"),
    ['s'] = RULE(4, "knob", "(knob >> 1)", "$ku", "$ku"),
    ['f'] = RULE(2, "real", "to_float($v & 255u)", "($f + $F)", "($f * $F - real)", "($f / $F)",
                 "to_float(to_double($f) * 0.1 + 0.7)", "sqrtf(fabsf($f))", "floorf($f)",
                 "select($c, real, $F)", "LOAD(in->reals, $i)"),
    ['F'] = RULE(2, "$k.3f", "real", "$f"),
    ['c'] = RULE(12, "($v & 1u) != 0u", "($v & 3u) == 0u", "($v & 7u) < $s", "($v & 63u) == $ku",
                 "($v & 63u) != $ku", "$v < $v + 0x70000000u", "to_int($v) < $k", "real < $k.5f",
                 "threadIdx.x < $k", "threadIdx.y != 1", "LOCAL_ID >= 32", "GLOBAL_ID < 7$k",
                 "$u > $U", "$f >= $F"),
    ['C'] = RULE(10, "$c", "$c", "$c", "$c", "($c) & ($c)", "($c) | ($c)", "NOT($c)", "$v & 6u",
                 "to_ulong($v) << 31 > 1ull << 62", "(knob + (unsigned)BLOCK) & 1u"),
    ['i'] = RULE(13, "GLOBAL_ID", "COLUMN + $k", "to_uint(COLUMN) + $s", "ROW * WIDTH + COLUMN",
                 "threadIdx.y * 4$k + threadIdx.x", "threadIdx.x * $k + threadIdx.y",
                 "ROW + (int)$s", "999 - COLUMN", "LOCAL_ID >> 1", "BLOCK + $k", "$v & 1023u",
                 "COLUMN + to_int($v & 3u)", "to_ulong(GLOBAL_ID) + $s"),
    /* Each step multiplies the magnitude by 8 at most, and there are three. */
    ['x'] =
        RULE(8, "threadIdx.x", "threadIdx.x", "threadIdx.y", "COLUMN", "COLUMN", "ROW", "LOCAL_ID",
             "(LOCAL_ID & 31)", "($x + $y)", "($x + $y)", "($x + $y)", "($x - $y)", "($y - $x)",
             "($x * $k + $x)", "($x * (int)$s + $x)", "(threadIdx.y * blockDim.x + $x)",
             "($x >> $k)", "($x & $y)", "($x & 1$k)", "($x & -16)", "($x | $y)", "($x ^ $y)",
             "($x / 16)", "($x % 16)", "($x / 64)", "($x % (1 + 19 * (int)knob))",
             "($x / (1 + 19 * (int)knob))", "($x ^ (int)knob << 3)", "($x & ((1 << knob) - 1))",
             "min($x, $y)", "max($x, $y)", "select($x < $y, $x, $y)", "to_int(to_uint($x) << 2)",
             "to_int(to_uint($x) >> 4 & 255u)", "to_int(to_ulong($x) + $s)"),
    ['y'] = RULE(8, "$k", "-$k", "16", "31", "blockDim.x", "BLOCK", "(int)$s", "threadIdx.z"),
    ['o'] = RULE(5, "[0], GLOBAL_ID", "[1], ROW * (WIDTH + 3) + COLUMN", "[2], 999 - GLOBAL_ID",
                 "[3], COLUMN * HEIGHT + ROW", "[4], LOAD(in->order, GLOBAL_ID)"),
    ['t'] = RULE(6, "BLOCK_THREADS - 1 - LOCAL_ID", "threadIdx.x", "threadIdx.y * blockDim.x",
                 "LOCAL_ID >> 1", "BLOCK_THREADS >> 1", "modulo($v, (unsigned)BLOCK_THREADS)"),
};

static void expand_at(const scope *names, const char *text, int depth);

static int assignable_variable(const scope *names)
{
    for (;;) {
        int variable = random_below(names->random, names->variables);
        if (!(names->counters >> variable & 1))
            return variable;
    }
}

static void apply_rule(const scope *names, char symbol, int depth)
{
    if (symbol == 'u' && names->tile_ready && random_below(names->random, 4) == 0) {
        expand_at(names, "LOAD(tile, $t)", depth);
        return;
    }
    const rule *chosen = &grammar[(int)symbol];
    int choice = random_below(names->random, depth < MAX_DEPTH ? chosen->count : chosen->leaves);
    expand_at(names, chosen->choices[choice], depth + 1);
}

static void expand_symbol(const scope *names, char symbol, int depth)
{
    switch (symbol) {
    case 'k':
        printf("%d", random_below(names->random, 8));
        break;
    case 'v':
        printf("v%d", random_below(names->random, names->variables));
        break;
    case 'w':
        printf("v%d", assignable_variable(names));
        break;
    case 'X':
        apply_rule(names, 'x', MAX_DEPTH - 3);
        break;
    case 'n':
        printf("v%d", names->variables - 1);
        break;
    default:
        apply_rule(names, symbol, depth);
    }
}

static void expand_at(const scope *names, const char *text, int depth)
{
    for (; *text; text++) {
        if (*text == '$')
            expand_symbol(names, *++text, depth);
        else
            putchar(*text);
    }
}

void expand(const scope *names, const char *text)
{
    expand_at(names, text, 0);
}
