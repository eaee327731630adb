/* The functions of <simt/profile.h>. */
#include "profile/archive.h"
#include "profile/counters.h"
#include "runtime/error.h"

#include <string.h>

/* Selects every line if `file` is NULL. */
typedef struct selection {
    const simt_kernel *kernel;
    const char *file;
    int line;
} selection;

static bool path_ends_with(const char *path, const char *tail)
{
    size_t length = strlen(path), tail_length = strlen(tail);
    if (tail_length > length)
        return false;
    const char *end = path + length - tail_length;
    return strcmp(end, tail) == 0 && (end == path || end[-1] == '/');
}

static bool add_selected(simt_counters *sum, const simt_launch_record *record, selection wanted)
{
    if (wanted.kernel && record->kernel != wanted.kernel)
        return false;
    if (!wanted.file) {
        simt_counters_add(sum, &record->counters);
        return true;
    }
    bool found = false;
    for (int i = 0; i < record->lines.count; i++) {
        const simt_line *line = &record->lines.items[i];
        if (line->number == wanted.line && path_ends_with(line->file, wanted.file)) {
            simt_counters_add(sum, &line->counters);
            found = true;
        }
    }
    return found;
}

static simt_status read_selected(selection wanted, simt_counters *counters)
{
    if (!counters)
        return simt_fail(SIMT_ERROR_INVALID_VALUE, "the place for the counters is NULL");
    *counters = (simt_counters){0};
    simt_status status = simt_synchronize();
    if (status != SIMT_OK)
        return status;

    const simt_archive *archive = simt_archive_lock();
    bool found = false, lost_counts = archive->lost_counts;
    for (size_t i = 0; i < archive->count; i++)
        found |= add_selected(counters, &archive->records[i], wanted);
    simt_archive_unlock();

    const char *name = wanted.kernel ? wanted.kernel->site.text : "any kernel";
    if (lost_counts)
        return simt_fail(SIMT_ERROR_OUT_OF_MEMORY,
                         "the profiler ran out of memory and lost counts");
    if (!found && wanted.file)
        return simt_fail(SIMT_ERROR_INVALID_VALUE,
                         "no profiled launch of %s ran an operation at %s:%d", name, wanted.file,
                         wanted.line);
    if (!found)
        return simt_fail(SIMT_ERROR_INVALID_VALUE,
                         "no launch of %s has been profiled; use `simt run --profile`, or compile "
                         "the kernel with -DSIMT_PROFILE",
                         name);
    return SIMT_OK;
}

simt_status simt_profile_read(const simt_kernel *kernel, simt_counters *counters)
{
    return read_selected((selection){.kernel = kernel}, counters);
}

simt_status simt_profile_read_line(const simt_kernel *kernel, const char *file, int line,
                                   simt_counters *counters)
{
    if (!file)
        return simt_fail(SIMT_ERROR_INVALID_VALUE, "the file's name is NULL");
    return read_selected((selection){kernel, file, line}, counters);
}

simt_status simt_profile_reset(void)
{
    simt_status status = simt_synchronize();
    simt_archive_clear();
    return status;
}
