#include "cli/compiler.h"

#include "cli/config.h"
#include "cli/locations.h"
#include "cli/output.h"
#include "cli/process.h"

#include <stdlib.h>
#include <string.h>

static const char *const candidates[] = {
    CONFIG_PREFERRED_COMPILER,
    "clang",
    "clang-21",
    "clang-20",
    "clang-19",
    "clang-18",
    "clang-17",
    "clang-16",
    "clang-15",
    "clang-14",
    "cc",
    "gcc",
};

static void choose(word_list *command)
{
    const char *wanted = getenv("CC");
    if (wanted && process_can_run(wanted))
        words_add(command, wanted); /* Any spaces are part of its path. */
    else if (wanted)
        words_add_split(command, "CC", wanted);

    for (size_t i = 0; command->count == 0 && i < sizeof candidates / sizeof *candidates; i++) {
        if (process_can_run(candidates[i]))
            words_add(command, candidates[i]);
    }
}

bool compiler_find(c_compiler *compiler)
{
    *compiler = (c_compiler){0};
    choose(&compiler->command);
    if (compiler->command.count == 0) {
        cli_error("there is no C compiler on PATH; install Clang, or name one in CC");
        return false;
    }

    word_list query = {0};
    words_add_all(&query, "", compiler->command.words);
    words_add(&query, "--version");
    bool works = process_first_line(query.words, compiler->version, sizeof compiler->version);
    words_free(&query);
    if (!works)
        cli_error("the C compiler '%s' does not work; name another in CC",
                  *compiler->command.words);
    compiler->is_clang = strstr(compiler->version, "clang") != NULL;
    return works;
}

void compiler_add_own_flags(const c_compiler *compiler, word_list *command)
{
    static const char *const clang_flags[] = CONFIG_CLANG_FLAGS;
    static const char *const gcc_flags[] = CONFIG_GCC_FLAGS;
    words_add_all(command, "", compiler->is_clang ? clang_flags : gcc_flags);
}

void compiler_add_brevity(const c_compiler *compiler, word_list *command)
{
    if (compiler->is_clang)
        words_add_all(command, "",
                      (const char *[]){"-fmacro-backtrace-limit=1", "-ferror-limit=6", NULL});
}

void compiler_add_optimizer(const c_compiler *compiler, word_list *command)
{
    if (!compiler_handicap(compiler))
        words_format(command, "-fpass-plugin=%s/" CONFIG_OPTIMIZER_NAME,
                     locations_find()->optimizer);
}

const char *compiler_handicap(const c_compiler *compiler)
{
    if (!compiler->is_clang)
        return "the compiler is not Clang, so kernels can run several times slower";
    if (*CONFIG_OPTIMIZER_COMPILER == '\0') {
        return "without the optimizer plugin, kernels can run several times slower; "
               "build simt with Clang and its LLVM headers (llvm-dev)";
    }
    if (strcmp(compiler->version, CONFIG_OPTIMIZER_COMPILER) != 0) {
        return "without the optimizer plugin, kernels can run several times slower; "
               "it fits only " CONFIG_OPTIMIZER_COMPILER;
    }
    return NULL;
}
