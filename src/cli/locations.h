/* Where simt's own headers and libraries are, in the build tree or under any prefix. */
#ifndef SIMT_CLI_LOCATIONS_H
#define SIMT_CLI_LOCATIONS_H

#include <limits.h>

/* Each is a folder. */
typedef struct locations {
    char headers[PATH_MAX];
    char libraries[PATH_MAX];
    char ispc_library[PATH_MAX];
    char optimizer[PATH_MAX];
} locations;

/* Finds them from this executable's own place. Ends the process if they are not there. */
const locations *locations_find(void);

#endif
