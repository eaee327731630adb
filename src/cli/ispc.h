/* Finding the ISPC compiler, and aiming it at this CPU. */
#ifndef SIMT_CLI_ISPC_H
#define SIMT_CLI_ISPC_H

#include "cli/words.h"

#include <stdbool.h>

#define ISPC_ADVICE "put it on PATH or name it in ISPC; it is at https://ispc.github.io"

/* The one that ISPC names, else the one on PATH, else the one that the build found. Or NULL. */
const char *ispc_find(void);

/* Appends the compiler and its flags for `target`, or if that is NULL for the natural width of the
 * instruction set `isa`. Returns false, having said so, if there is no compiler. */
bool ispc_add_command(word_list *command, const char *isa, const char *target);

#endif
