/* Going through the gallery, to list it, verify it or time it. */
#include "bench.h"

#include "lineup.h"
#include "opencl.h"
#include "picture.h"
#include "results.h"

#include <stdlib.h>

void bench_list(FILE *out)
{
    for (const gallery_lesson *lesson = gallery_lessons; lesson->name; lesson++)
        for (const gallery_row *row = lesson->rows; row->name; row++)
            fprintf(out, "  %-18s %s\n", row->name, row->summary);
}

json_t *bench_list_json(void)
{
    json_t *rows = json_array();
    for (const gallery_lesson *lesson = gallery_lessons; lesson->name; lesson++)
        for (const gallery_row *row = lesson->rows; row->name; row++)
            json_array_append_new(
                rows, json_pack("{s:s, s:s}", "name", row->name, "summary", row->summary));
    return rows;
}

static bool verify_item(const bench_settings *settings, bench_item item, table *out,
                        json_t *kernels)
{
    gallery_problem problem = gallery_set_up(item.row, settings->small);
    void *expected = gallery_expected_output(item.row, &problem);
    gallery_launcher *kernel = lineup_kernel(item.lesson, settings->isa);
    bool right = gallery_verify(item.row, &problem, expected, kernel, "simt");
    bool saved = picture_save(&problem, problem.output, settings->picture_folder, item.row->name);

    table_row(out);
    table_cell(out, "%s", item.row->name);
    table_cell(out, "%s", problem.size);
    table_cell(out, "%s", right ? "matches" : "WRONG");
    json_array_append_new(kernels, json_pack("{s:s, s:s, s:b}", "name", item.row->name, "size",
                                             problem.size, "verified", right));
    free(expected);
    gallery_tear_down(&problem);
    return right && saved;
}

bool bench_verify(const bench_settings *settings, json_t *report)
{
    table out = table_new();
    table_text_column(&out, "Kernel");
    table_text_column(&out, "Size");
    table_text_column(&out, "Against scalar C");
    json_t *kernels = json_array();
    bool succeeded = true;
    for (size_t i = 0; i < settings->item_count; i++)
        succeeded &= verify_item(settings, settings->items[i], &out, kernels);
    json_object_set_new(report, "kernels", kernels);
    bench_print_machine(settings, report);
    table_print(&out, settings->text);
    table_free(&out);
    return succeeded;
}

/* Notes the version of each peer that is wanted, or else why it is missing. */
static void find_peers(results *all, bench_settings *available, json_t *report)
{
    const char *targets[LINEUP_MAX_TARGETS];
    json_t *compilers = json_object_get(report, "compilers");
    if (available->against[BENCH_ISPC]) {
        if (lineup_ispc_targets(available->isa, targets) > 0)
            json_object_set_new(compilers, "ispc", json_string(lineup_ispc_version));
        else
            all->absences[BENCH_ISPC] = lineup_ispc_absence();
    }
    if (available->against[BENCH_POCL]) {
        all->absences[BENCH_POCL] = opencl_open(available->device.workers);
        if (!all->absences[BENCH_POCL])
            json_object_set_new(compilers, "pocl", json_string(opencl_version()));
    }
    for (int peer = 0; peer < BENCH_PEERS; peer++)
        available->against[peer] &= !all->absences[peer];
}

bool bench_gallery(const bench_settings *settings, const char *html, const char *svg,
                   json_t *report)
{
    measurement rows[settings->item_count];
    results all = {.settings = settings, .rows = rows, .count = settings->item_count};
    bench_settings available = *settings;
    find_peers(&all, &available, report);

    bool succeeded = true;
    for (size_t i = 0; i < all.count; i++) {
        bench_progress(settings, i);
        succeeded &= measure(&available, settings->items[i], &rows[i]);
    }
    bench_progress(settings, all.count);
    opencl_close();

    table out = results_table(&all);
    bench_print_machine(settings, report);
    table_print(&out, settings->text);
    table_free(&out);
    results_add_json(&all, report);
    succeeded &= results_write_page(&all, report, html);
    succeeded &= results_write_chart(&all, report, svg);
    return succeeded;
}
