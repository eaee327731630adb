#include "sources.h"

#include <stddef.h>
#include <string.h>

const bench_source bench_sources[] = {
#include "sources.inc"
    {0},
};

const char *bench_source_text(const char *path)
{
    size_t length = strlen(path);
    for (const bench_source *source = bench_sources; source->path; source++) {
        size_t ending = strlen(source->path);
        if (ending <= length && strcmp(path + length - ending, source->path) == 0)
            return source->text;
    }
    return NULL;
}
