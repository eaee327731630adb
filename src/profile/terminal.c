/* A table of launches, then the worst lines with advice. */
#include "profile/advice.h"
#include "profile/counters.h"
#include "profile/formats.h"

#include <inttypes.h>
#include <string.h>

enum { WORST_LINES = 5, TEXT_WIDTH = 92, QUOTED_BYTES = 200 };

typedef struct ranked {
    const simt_launch_record *launch;
    const simt_line *line;
    simt_finding finding;
} ranked;

typedef struct ranking {
    ranked worst[WORST_LINES + 1];
    int count, total;
} ranking;

static int widest(int width, const char *text)
{
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

static void print_table(FILE *out, const simt_view *view)
{
    int name = 6, grid = 4, block = 5;
    for (size_t i = 0; i < view->row_count; i++) {
        name = widest(name, view->rows[i].kernel->site.text);
        grid = widest(grid, simt_dim_phrase(view->rows[i].grid).text);
        block = widest(block, simt_dim_phrase(view->rows[i].block).text);
    }
    fprintf(out, "%*s  branch active   global sectors      bank\n", 11 + name + grid + block, "");
    fprintf(
        out, "%8s %-*s %*s %*s    eff.  lanes requests    each conflicts atomics barriers occ.\n",
        view->folded_rows ? "launches" : "launch", name, "kernel", grid, "grid", block, "block");
    for (size_t i = 0; i < view->row_count; i++) {
        const simt_launch_record *row = &view->rows[i];
        const simt_counters *counters = &row->counters;
        fprintf(out, "%8s %-*s %*s %*s  %5.1f%% %6.1f %8s %7.1f %9s %7s %8s %3.0f%%\n",
                simt_count_phrase(view->folded_rows ? row->launches : i).text, name,
                row->kernel->site.text, grid, simt_dim_phrase(row->grid).text, block,
                simt_dim_phrase(row->block).text, counters->branch_efficiency,
                counters->active_lanes, simt_count_phrase(counters->global_requests).text,
                simt_ratio(counters->global_sectors, counters->global_requests),
                simt_count_phrase(counters->bank_conflicts).text,
                simt_count_phrase(counters->atomics).text,
                simt_count_phrase(counters->barriers).text, simt_view_occupancy(view, row).percent);
    }
}

static void print_notes(FILE *out, const simt_view *view)
{
    fprintf(out, "\nOccupancy (occ.) is on the %s, assuming %d registers per thread.\n",
            view->gpu->name, view->registers);
    if (view->folded_rows)
        fputs("Each row sums a kernel's launches; its shape and occupancy are those of one.\n",
              out);
    if (view->lost_counts)
        fputs("The profiler ran out of memory, so the counts are too low.\n", out);
    for (size_t i = 0; i < view->row_count; i++) {
        const simt_launch_record *row = &view->rows[i];
        const char *name = row->kernel->site.text;
        simt_occupancy occupancy = simt_view_occupancy(view, row);
        uint64_t threads = simt_dim_volume(row->block);
        if (row->status != SIMT_OK)
            fprintf(out, "%s ended with %s, so its counts are partial.\n", name,
                    simt_status_name(row->status));
        if (occupancy.active_blocks == 0)
            fprintf(out, "%s cannot run on the %s: %s.\n", name, view->gpu->name, occupancy.reason);
        if (threads % SIMT_WARP_SIZE != 0 && simt_dim_volume(row->grid) > 1)
            fprintf(out,
                    "%s has blocks of %" PRIu64 ", not a multiple of 32: some lanes never run.\n",
                    name, threads);
    }
}

/* Where the same line is listed for the same cause, or else the end of the list. */
static int place_of(const ranking *ranks, const ranked *entry)
{
    for (int i = 0; i < ranks->count; i++) {
        const ranked *other = &ranks->worst[i];
        if (other->line->number == entry->line->number &&
            strcmp(other->line->file, entry->line->file) == 0 &&
            strcmp(other->finding.kind, entry->finding.kind) == 0)
            return i;
    }
    return ranks->count;
}

/* Launching a kernel again should not fill the list with the same advice, so the worst stays. */
static void rank(ranking *ranks, ranked entry)
{
    int at = place_of(ranks, &entry);
    if (at == ranks->count) {
        ranks->count += ranks->count < WORST_LINES;
        ranks->total++;
    } else if (ranks->worst[at].finding.waste >= entry.finding.waste) {
        return;
    }
    for (; at > 0 && ranks->worst[at - 1].finding.waste < entry.finding.waste; at--)
        ranks->worst[at] = ranks->worst[at - 1];
    ranks->worst[at] = entry;
}

static void rank_launch(ranking *ranks, const simt_launch_record *launch)
{
    for (int i = 0; i < launch->lines.count; i++) {
        const simt_line *line = &launch->lines.items[i];
        simt_finding findings[SIMT_FINDINGS_PER_LINE];
        int count = simt_line_findings(launch, line, findings);
        for (int f = 0; f < count; f++)
            rank(ranks, (ranked){launch, line, findings[f]});
    }
}

static void print_wrapped(FILE *out, const char *text)
{
    while (*text) {
        size_t length = strlen(text);
        if (length > TEXT_WIDTH) {
            for (length = TEXT_WIDTH; length > 1 && text[length] != ' ';)
                length--;
        }
        fprintf(out, "  %.*s\n", (int)length, text);
        text += length + strspn(text + length, " ");
    }
}

static void print_source(FILE *out, const simt_source *source, int last)
{
    for (int number = simt_source_call_start(source, last); number <= last; number++) {
        const char *text = simt_source_line(source, number);
        if (text)
            fprintf(out, "  %5d | %.*s\n", number, QUOTED_BYTES, text);
    }
}

static void print_finding(FILE *out, const simt_view *view, const ranked *entry)
{
    const simt_line *line = entry->line;
    fprintf(out, "\n%s:%d: %s\n  In %s", line->file, line->number, entry->finding.problem,
            entry->launch->kernel->site.text);
    if (!view->folded_rows && view->row_count > 1)
        fprintf(out, ", launch %d", (int)(entry->launch - view->rows));
    fputs(":\n", out);
    print_source(out, simt_view_source(view, line->file), line->number);
}

void simt_profile_print(FILE *out, const simt_view *view)
{
    if (view->launches == 0) {
        fputs("simt profile: no profiled kernel was launched.\n", out);
        return;
    }
    fprintf(out, "\nsimt profile of %" PRIu64 " launch%s\n", view->launches,
            view->launches == 1 ? "" : "es");
    print_table(out, view);
    print_notes(out, view);

    ranking ranks = {0};
    for (size_t i = 0; i < view->row_count; i++)
        rank_launch(&ranks, &view->rows[i]);
    for (int i = 0; i < ranks.count; i++) {
        const char *advice = ranks.worst[i].finding.advice;
        print_finding(out, view, &ranks.worst[i]);
        if (i == 0 || strcmp(advice, ranks.worst[i - 1].finding.advice) != 0)
            print_wrapped(out, advice);
    }
    if (ranks.total == 0)
        fputs("\nNo line stands out.\n", out);
    else if (ranks.total > ranks.count)
        fputs("\nThese are the worst; --html and --json show the rest.\n", out);
}
