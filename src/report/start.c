#include "report/start.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *directory;

void simt_start_note_directory(void)
{
    if (!directory)
        directory = getcwd(NULL, 0);
}

char *simt_start_path(const char *path)
{
    if (!directory || path[0] == '/')
        return strdup(path);
    size_t size = strlen(directory) + strlen(path) + 2;
    char *joined = malloc(size);
    if (joined)
        snprintf(joined, size, "%s/%s", directory, path);
    return joined;
}

char *simt_start_output(const char *variable)
{
    const char *path = getenv(variable);
    if (!path || !*path)
        return NULL;
    return strcmp(path, "-") == 0 ? strdup(path) : simt_start_path(path);
}
