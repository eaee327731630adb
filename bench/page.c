/* The gallery's measurements as a page, and its main chart by itself. */
#include "results.h"

#include "report/chart.h"
#include "report/html.h"
#include "report/output.h"

#include <math.h>

enum { MAX_SERIES = 2, LABEL_BYTES = 64 };

static const char style[] =
    "main { max-width: 1400px; }\n"
    ".charts { columns: 2 560px; column-gap: 16px; }\n"
    ".charts section { display: inline-block; width: 100%; margin: 0 0 16px; }\n"
    "td { font-size: 14px; }\n"
    ".number, td:nth-child(-n+2) { white-space: nowrap; }\n";

typedef struct comparison {
    const char *name;
    const char *axis;
    int series_count;
    struct {
        bench_peer peer;
        const char *name;
    } series[MAX_SERIES];
} comparison;

/* The first that has any measurements is the main chart. */
static const comparison comparisons[] = {
    {"ISPC",
     "ISPC's time over simt's: above 1, simt is faster. * marks another algorithm in ISPC.",
     2,
     {{BENCH_ISPC, "its fastest target"}, {BENCH_ISPC_NATURAL, "its natural width"}}},
    {"scalar C", "Scalar C's time on one core over simt's", 1, {{BENCH_SCALAR, "scalar C"}}},
    {"PoCL", "PoCL's time over simt's, for the kernels with barriers", 1, {{BENCH_POCL, "PoCL"}}},
    {"a vectorised loop",
     "The loop's time over simt's, on the same threads",
     1,
     {{BENCH_LOOP, "loop"}}},
    {"one worker",
     "simt's time on one worker over its time on all",
     1,
     {{BENCH_ONE_WORKER, "one worker"}}},
    {0},
};

static bool was_made(const results *all, const comparison *which)
{
    return !isnan(results_mean(all, which->series[0].peer));
}

static void draw_chart(FILE *out, const results *all, const comparison *which, const char *title)
{
    size_t room = all->count + 1;
    char labels[room][LABEL_BYTES];
    const char *categories[room];
    double values[MAX_SERIES][room];
    bench_peer main_peer = which->series[0].peer;

    int count = 0;
    for (const measurement *row = all->rows; row < all->rows + all->count; row++) {
        if (isnan(measurement_ratio(row, main_peer)))
            continue;
        bool marked = main_peer == BENCH_ISPC && row->row->ispc_method;
        snprintf(labels[count], LABEL_BYTES, "%s%s", row->row->name, marked ? " *" : "");
        categories[count] = labels[count];
        for (int i = 0; i < which->series_count; i++)
            values[i][count] = measurement_ratio(row, which->series[i].peer);
        count++;
    }
    categories[count] = "geometric mean";
    simt_series series[MAX_SERIES];
    for (int i = 0; i < which->series_count; i++) {
        values[i][count] = results_mean(all, which->series[i].peer);
        series[i] = (simt_series){which->series[i].name, values[i]};
    }
    simt_svg_bar_chart(out, &(simt_bar_chart){
                                .title = title,
                                .axis = which->axis,
                                .unit = "x",
                                .categories = categories,
                                .category_count = count + 1,
                                .series = series,
                                .series_count = which->series_count,
                                .reference = 1,
                            });
}

static void write_tile(FILE *out, double ratio, const char *peer)
{
    if (!isnan(ratio))
        simt_html_printf(out, "<div><b>%.2f&times;</b>%s</div>\n", ratio, peer);
}

static void write_summary(FILE *out, const results *all, const json_t *report)
{
    char machine[512];
    bench_describe_machine(report, machine, sizeof machine);
    simt_html_printf(out, "<section><p>%s</p>\n<div class=\"tiles\">\n", machine);
    write_tile(out, results_mean(all, BENCH_ISPC), "ISPC's fastest target");
    write_tile(out, results_same_algorithm_mean(all), "ISPC with the same algorithm");
    for (const comparison *which = comparisons + 1; which->name; which++)
        write_tile(out, results_mean(all, which->series[0].peer), which->name);
    fputs("</div>\n<p class=\"note\">simt's speed as a multiple of each peer's: geometric means "
          "over the kernels that both run. Every output was checked against scalar C before it was "
          "timed.</p></section>\n",
          out);
}

static void write_table(FILE *out, const char *heading, table contents)
{
    simt_html_printf(out, "<section><h2>%s</h2>\n", heading);
    table_print_html(&contents, out);
    fputs("</section>\n", out);
    table_free(&contents);
}

static table kernel_table(const results *all)
{
    table out = table_new();
    table_text_column(&out, "Kernel");
    table_text_column(&out, "Size");
    table_text_column(&out, "What it is");
    table_text_column(&out, "Its ISPC twin");
    for (const measurement *row = all->rows; row < all->rows + all->count; row++) {
        table_row(&out);
        table_cell(&out, "%s", row->row->name);
        table_cell(&out, "%s", row->size);
        table_cell(&out, "%s", row->row->summary);
        table_cell(&out, "%s",
                   row->row->ispc_method ? row->row->ispc_method : "the same algorithm");
    }
    return out;
}

bool results_write_page(const results *all, const json_t *report, const char *path)
{
    if (!path)
        return true;
    FILE *out = simt_output_open(path);
    if (!out)
        return false;
    simt_html_begin(out, "simt benchmarks", style);
    write_summary(out, all, report);
    fputs("<div class=\"charts\">\n", out);
    for (const comparison *which = comparisons; which->name; which++) {
        if (!was_made(all, which))
            continue;
        char title[LABEL_BYTES];
        snprintf(title, sizeof title, "simt against %s", which->name);
        fputs("<section>\n", out);
        draw_chart(out, all, which, title);
        fputs("</section>\n", out);
    }
    fputs("</div>\n", out);
    write_table(out, "Times", results_table(all));
    write_table(out, "Kernels", kernel_table(all));
    simt_html_end(out);
    return simt_output_close(out, path);
}

bool results_write_chart(const results *all, const json_t *report, const char *path)
{
    if (!path)
        return true;
    const comparison *which = comparisons;
    while (which->name && !was_made(all, which))
        which++;
    if (!which->name) {
        fprintf(stderr, "simt: no peer was timed, so there is no chart for %s\n", path);
        return false;
    }
    FILE *out = simt_output_open(path);
    if (!out)
        return false;
    char title[256];
    snprintf(title, sizeof title, "simt against %s (%s, %s)", which->name,
             json_string_value(json_object_get(report, "cpu")), all->settings->isa);
    draw_chart(out, all, which, title);
    return simt_output_close(out, path);
}
