#include "profile/listing.h"

#include "profile/advice.h"
#include "profile/counters.h"
#include "report/html.h"

#include <string.h>

/* Lines that run no operation are shown if they are this near to one that does. */
enum { LINES_BEFORE = 4, LINES_AFTER = 2, LONGEST_GAP = 12, LONGEST_PREAMBLE = 40 };

typedef enum column {
    OPERATIONS,
    ACTIVE_LANES,
    BRANCH_EFFICIENCY,
    REQUESTS,
    SECTORS,
    CONFLICTS,
    ATOMICS,
    BARRIERS,
    GATHERS,
    COLUMN_COUNT,
} column;

static const char *const headings[COLUMN_COUNT] = {
    "warp ops",       "active lanes", "branch eff.", "global requests", "sectors each",
    "bank conflicts", "atomics",      "barriers",    "CPU gathers",
};

/* How many events the column's figure comes from. Without any it is left out. */
static uint64_t basis_of(const simt_counters *counters, column which)
{
    const uint64_t bases[COLUMN_COUNT] = {
        counters->operations,      counters->operations,      counters->branches,
        counters->global_requests, counters->global_requests, counters->shared_requests,
        counters->atomics,         counters->barriers,        counters->gathers,
    };
    return bases[which];
}

static const char *flag(bool is_bad)
{
    return is_bad ? "bad" : "";
}

static void write_cell(FILE *out, const simt_launch_record *launch, const simt_counters *counters,
                       column which)
{
    if (basis_of(counters, which) == 0)
        fputs("<td></td>", out);
    else if (which == ACTIVE_LANES)
        fprintf(out, "<td class='lanes'><span style='--share:%.0f%%'></span>%.1f</td>",
                100 * counters->active_lanes / SIMT_WARP_SIZE, counters->active_lanes);
    else if (which == BRANCH_EFFICIENCY)
        fprintf(out, "<td class='%s'>%.1f%%</td>", flag(simt_is_divergent(launch, counters)),
                counters->branch_efficiency);
    else if (which == SECTORS)
        fprintf(out, "<td class='%s'>%.1f</td>", flag(simt_is_uncoalesced(counters)),
                simt_ratio(counters->global_sectors, counters->global_requests));
    else if (which == CONFLICTS)
        fprintf(out, "<td class='%s'>%s</td>", flag(counters->bank_conflicts > 0),
                simt_count_phrase(counters->bank_conflicts).text);
    else
        fprintf(out, "<td>%s</td>", simt_count_phrase(basis_of(counters, which)).text);
}

typedef struct listing {
    FILE *out;
    const simt_launch_record *launch;
    const simt_source *source;
    int next_line; /* The first that has not been shown or skipped. */
} listing;

static void begin_row(const listing *list, int number, const char *class)
{
    const char *text = simt_source_line(list->source, number);
    simt_html_printf(list->out, "<tr class='%s'><td class='number'>%d</td><td class='code'>%s</td>",
                     class, number, text ? text : "(source not found)");
}

static void write_context(listing *list, int end)
{
    for (; list->next_line < end && simt_source_line(list->source, list->next_line);
         list->next_line++) {
        begin_row(list, list->next_line, "context");
        fputs("</tr>\n", list->out);
    }
}

static void write_line(listing *list, const simt_line *line)
{
    simt_finding findings[SIMT_FINDINGS_PER_LINE];
    int count = simt_line_findings(list->launch, line, findings);
    begin_row(list, line->number, count ? "counted flagged" : "counted");
    for (column which = 0; which < COLUMN_COUNT; which++) {
        if (basis_of(&list->launch->counters, which))
            write_cell(list->out, list->launch, &line->counters, which);
    }
    fputs("</tr>\n", list->out);
    for (int i = 0; i < count; i++)
        simt_html_printf(list->out,
                         "<tr class='advice'><td></td><td colspan='%d'><b>%s.</b> %s</td></tr>\n",
                         COLUMN_COUNT + 1, findings[i].problem, findings[i].advice);
    list->next_line = line->number + 1;
}

/* The context of a line reaches back to the kernel's own first line, if that is near. */
static int context_start(const listing *list, const simt_line *line)
{
    const simt_site *kernel = &list->launch->kernel->site;
    int preamble = line->number - kernel->line;
    if (strcmp(kernel->file, line->file) == 0 && kernel->line >= list->next_line && preamble >= 0 &&
        preamble <= LONGEST_PREAMBLE)
        return kernel->line;
    return line->number > LINES_BEFORE ? line->number - LINES_BEFORE : 1;
}

static void write_file(listing *list, const simt_line *lines, int count)
{
    simt_html_printf(list->out, "<table class='listing'><tr><th></th><th class='text file'>%s</th>",
                     lines->file);
    for (column which = 0; which < COLUMN_COUNT; which++) {
        if (basis_of(&list->launch->counters, which))
            fprintf(list->out, "<th>%s</th>", headings[which]);
    }
    fputs("</tr>\n", list->out);
    for (int i = 0; i < count; i++) {
        int start = context_start(list, &lines[i]);
        if (i == 0) {
            list->next_line = start;
        } else if (start - list->next_line > LONGEST_GAP) {
            write_context(list, list->next_line + LINES_AFTER);
            fputs("<tr class='context'><td class='number'>&vellip;</td></tr>\n", list->out);
            list->next_line = start;
        }
        write_context(list, lines[i].number);
        write_line(list, &lines[i]);
    }
    /* Up to the brace that ends the function, if it is near. */
    int end = list->next_line + LINES_AFTER;
    for (int number = list->next_line + LONGEST_GAP; number >= list->next_line - 1; number--) {
        const char *text = simt_source_line(list->source, number);
        end = text && text[0] == '}' ? number + 1 : end;
    }
    write_context(list, end);
    fputs("</table>\n", list->out);
}

void simt_write_listing(FILE *out, const simt_view *view, const simt_launch_record *launch)
{
    const simt_line *lines = launch->lines.items;
    for (int first = 0, end = 0; first < launch->lines.count; first = end) {
        while (end < launch->lines.count && strcmp(lines[end].file, lines[first].file) == 0)
            end++;
        listing list = {out, launch, simt_view_source(view, lines[first].file), 1};
        write_file(&list, lines + first, end - first);
    }
}
