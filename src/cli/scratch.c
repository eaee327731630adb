#define _GNU_SOURCE /* For nftw. */
#include "cli/scratch.h"

#include "cli/output.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_OPEN_FOLDERS = 8 };

static char folder[PATH_MAX];

const char *scratch_create(void)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent == '\0')
        parent = "/tmp";
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/simt-XXXXXX", parent);
    if (!mkdtemp(pattern) || !realpath(pattern, folder)) {
        cli_error("cannot make a folder in '%s': %s; name another in TMPDIR", parent,
                  strerror(errno));
        exit(EXIT_FAILURE);
    }
    atexit(scratch_remove);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    remove(path);
    return 0;
}

void scratch_remove(void)
{
    if (folder[0] != '\0')
        nftw(folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    folder[0] = '\0';
}
