/* This process's private temporary folder. */
#ifndef SIMT_CLI_SCRATCH_H
#define SIMT_CLI_SCRATCH_H

/* Makes it under TMPDIR and returns its absolute path, or ends the process with a message. */
const char *scratch_create(void);

/* Removes it with all that it holds. So does exit. */
void scratch_remove(void);

#endif
