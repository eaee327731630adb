#include "profile/lines.h"

#include "profile/counters.h"

#include <stdlib.h>
#include <string.h>

bool simt_moment_precedes(simt_moment a, simt_moment b)
{
    if (a.block != b.block)
        return a.block < b.block;
    return a.warp != b.warp ? a.warp < b.warp : a.step < b.step;
}

bool simt_sample_is_outdone(const simt_sample *sample, simt_request_cost cost, simt_moment moment)
{
    if (cost.actual == 0 || sample->cost.actual == 0)
        return cost.actual != 0;
    int worse_by = (cost.actual - cost.ideal) - (sample->cost.actual - sample->cost.ideal);
    return worse_by > 0 || (worse_by == 0 && simt_moment_precedes(moment, sample->moment));
}

int simt_lines_index(simt_lines *lines, const char *file, int number)
{
    for (int i = 0; i < lines->count; i++) {
        if (lines->items[i].number == number && strcmp(lines->items[i].file, file) == 0)
            return i;
    }
    if (lines->count == lines->capacity) {
        int capacity = 2 * lines->capacity + 4;
        simt_line *items = realloc(lines->items, (size_t)capacity * sizeof *items);
        if (!items)
            return -1;
        lines->items = items;
        lines->capacity = capacity;
    }
    lines->items[lines->count] = (simt_line){.file = file, .number = number};
    return lines->count++;
}

static int by_place(const void *left, const void *right)
{
    const simt_line *a = left, *b = right;
    int order = strcmp(a->file, b->file);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

static void add_line(simt_line *sum, const simt_line *part)
{
    simt_counters_add(&sum->counters, &part->counters);
    for (simt_space space = 0; space < SIMT_SPACE_COUNT; space++) {
        const simt_sample *sample = &part->worst[space];
        if (simt_sample_is_outdone(&sum->worst[space], sample->cost, sample->moment))
            sum->worst[space] = *sample;
    }
}

bool simt_lines_add(simt_lines *sum, const simt_lines *part)
{
    int known = sum->count;
    bool complete = true;
    for (int i = 0; i < part->count; i++) {
        int index = simt_lines_index(sum, part->items[i].file, part->items[i].number);
        if (index >= 0)
            add_line(&sum->items[index], &part->items[i]);
        complete &= index >= 0;
    }
    if (sum->count > known)
        qsort(sum->items, (size_t)sum->count, sizeof *sum->items, by_place);
    return complete;
}
