/* `simt compare --asm`. */
#ifndef SIMT_CLI_COMPARE_ASSEMBLY_H
#define SIMT_CLI_COMPARE_ASSEMBLY_H

#include <stdbool.h>

/* Compiles a lesson and its ISPC twin from the command's own copy of their text, and prints the two
 * listings. A NULL target is ISPC's natural width. Explains a failure. */
bool compare_assembly(const char *lesson, const char *isa, const char *ispc_target);

#endif
