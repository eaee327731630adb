#include "profile/view.h"

#include "report/start.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct simt_view_source {
    const char *file;
    simt_source *source;
    struct simt_view_source *next;
} view_source;

static const view_source *find_source(const simt_view *view, const char *file)
{
    const view_source *entry = view->sources;
    while (entry && strcmp(entry->file, file) != 0)
        entry = entry->next;
    return entry;
}

static void load_source(simt_view *view, const char *file)
{
    view_source *entry = find_source(view, file) ? NULL : calloc(1, sizeof *entry);
    if (!entry)
        return;
    const char *text = view->source_text ? view->source_text(file) : NULL;
    char *path = text ? NULL : simt_start_path(file);
    if (text || path)
        entry->source = text ? simt_source_of_text(text) : simt_source_open(path);
    free(path);
    entry->file = file;
    entry->next = view->sources;
    view->sources = entry;
}

const simt_source *simt_view_source(const simt_view *view, const char *file)
{
    const view_source *entry = find_source(view, file);
    return entry ? entry->source : NULL;
}

/* A kernel's row describes the largest of its launches that have detail. */
static bool is_more_telling(const simt_launch_record *record, const simt_launch_record *than)
{
    if (!record->detail || !than->detail)
        return record->detail != NULL;
    return record->counters.operations / record->launches >
           than->counters.operations / than->launches;
}

static void fold_kernel(simt_view *view, size_t first, simt_launch_record *row)
{
    const simt_archive *archive = view->archive;
    const simt_launch_record *example = &archive->records[first];
    for (size_t i = first; i < archive->count; i++) {
        const simt_launch_record *record = &archive->records[i];
        if (record->kernel != example->kernel)
            continue;
        view->lost_counts |= !simt_launch_add_counts(row, record);
        if (is_more_telling(record, example))
            example = record;
    }
    simt_launch_describe_as(row, example);
}

static void fold_by_kernel(simt_view *view)
{
    const simt_archive *archive = view->archive;
    simt_launch_record *rows = calloc(archive->count, sizeof *rows);
    if (!rows)
        return;
    size_t count = 0;
    for (size_t i = 0; i < archive->count; i++) {
        size_t row = 0;
        while (row < count && rows[row].kernel != archive->records[i].kernel)
            row++;
        if (row == count)
            fold_kernel(view, i, &rows[count++]);
    }
    view->rows = view->folded_rows = rows;
    view->row_count = count;
}

void simt_view_open(simt_view *view, const simt_archive *archive)
{
    view->archive = archive;
    view->rows = archive->records;
    view->row_count = archive->count;
    view->lost_counts = archive->lost_counts;
    for (size_t i = 0; i < archive->count; i++) {
        const simt_launch_record *record = &archive->records[i];
        view->launches += record->launches;
        for (int line = 0; line < record->lines.count; line++)
            load_source(view, record->lines.items[line].file);
    }
    if (archive->count > SIMT_VIEW_SEPARATE_LAUNCHES)
        fold_by_kernel(view);
}

void simt_view_close(simt_view *view)
{
    for (size_t i = 0; view->folded_rows && i < view->row_count; i++)
        free(view->folded_rows[i].lines.items);
    free(view->folded_rows);
    while (view->sources) {
        view_source *entry = view->sources;
        view->sources = entry->next;
        simt_source_close(entry->source);
        free(entry);
    }
}

simt_occupancy simt_view_occupancy(const simt_view *view, const simt_launch_record *record)
{
    return simt_gpu_occupancy(view->gpu, simt_launch_needs(record, view->registers));
}

simt_phrase simt_dim_phrase(simt_dim dim)
{
    simt_phrase phrase;
    if (dim.z > 1)
        snprintf(phrase.text, sizeof phrase.text, "%lldx%lldx%lld", dim.x, dim.y, dim.z);
    else if (dim.y > 1)
        snprintf(phrase.text, sizeof phrase.text, "%lldx%lld", dim.x, dim.y);
    else
        snprintf(phrase.text, sizeof phrase.text, "%lld", dim.x);
    return phrase;
}

simt_phrase simt_block_phrase(simt_dim grid, uint64_t block)
{
    simt_phrase phrase;
    long long x = (long long)block % grid.x, row = (long long)block / grid.x;
    if (grid.z > 1)
        snprintf(phrase.text, sizeof phrase.text, "(%lld, %lld, %lld)", x, row % grid.y,
                 row / grid.y);
    else if (grid.y > 1)
        snprintf(phrase.text, sizeof phrase.text, "(%lld, %lld)", x, row);
    else
        snprintf(phrase.text, sizeof phrase.text, "%lld", x);
    return phrase;
}

simt_phrase simt_count_phrase(uint64_t count)
{
    simt_phrase phrase;
    const char *suffix = "MGTPE";
    double scaled = (double)count / 1e6;
    for (; scaled >= 999.95; suffix++)
        scaled /= 1000;
    if (count < 10000000)
        snprintf(phrase.text, sizeof phrase.text, "%" PRIu64, count);
    else
        snprintf(phrase.text, sizeof phrase.text, "%.1f%c", scaled, *suffix);
    return phrase;
}
