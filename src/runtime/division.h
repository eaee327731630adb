/* A GPU's integer division never traps, and x86's does: also in the inactive lanes of a plain `/`.
 */
#ifndef SIMT_RUNTIME_DIVISION_H
#define SIMT_RUNTIME_DIVISION_H

#include <stdbool.h>

/* If the interrupted instruction is an integer division, gives it a GPU's results and steps over
 * it. By zero, quotient and remainder are all ones; the least integer over -1 is itself. */
bool simt_division_complete(void *signal_context);

#endif
