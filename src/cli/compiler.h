/* Which C compiler builds users' programs. */
#ifndef SIMT_CLI_COMPILER_H
#define SIMT_CLI_COMPILER_H

#include "cli/words.h"

#include <stdbool.h>

typedef struct c_compiler {
    word_list command;
    char version[256]; /* The first line of its --version. */
    bool is_clang;
} c_compiler;

/* Takes CC if it is set, else Clang, else the system's compiler. Explains a failure. Either way,
 * the caller frees `command`. */
bool compiler_find(c_compiler *compiler);

/* Appends the kernel flags that only this compiler takes. */
void compiler_add_own_flags(const c_compiler *compiler, word_list *command);

/* Appends flags that keep one mistake from filling the screen with the insides of macros. */
void compiler_add_brevity(const c_compiler *compiler, word_list *command);

/* Appends the flag that loads the optimizer plugin, if it was built for this very compiler. */
void compiler_add_optimizer(const c_compiler *compiler, word_list *command);

/* Why kernels from this compiler will be slower than they could be, and the remedy. Or NULL. */
const char *compiler_handicap(const c_compiler *compiler);

#endif
