/* simt's outputs beside ISPC's. */
#include "bench.h"

#include "lineup.h"
#include "picture.h"
#include "table.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct verdict {
    simt_difference difference;
    size_t count;
    bool agrees;
    double first_by_simt, first_by_ispc; /* The first differing element. */
} verdict;

static double element(const void *buffer, simt_element type, size_t i)
{
    if (type == SIMT_ELEMENT_FLOAT)
        return ((const float *)buffer)[i];
    if (type == SIMT_ELEMENT_UINT32)
        return ((const uint32_t *)buffer)[i];
    return ((const int32_t *)buffer)[i];
}

static bool save_pictures(const gallery_problem *problem, const void *theirs, const char *folder,
                          const char *name)
{
    char ispc[96];
    char difference[96];
    snprintf(ispc, sizeof ispc, "%s-ispc", name);
    snprintf(difference, sizeof difference, "%s-difference", name);
    return picture_save(problem, problem->output, folder, name) &&
           picture_save(problem, theirs, folder, ispc) &&
           picture_save_difference(problem, theirs, folder, difference);
}

static verdict judge(const gallery_row *row, const gallery_problem *problem, const void *theirs)
{
    verdict found = {.count = problem->output_count};
    found.agrees = gallery_matches(row, problem, theirs, &found.difference);
    if (found.difference.differing > 0) {
        size_t first = found.difference.first_differing;
        found.first_by_simt = element(problem->output, problem->output_type, first);
        found.first_by_ispc = element(theirs, problem->output_type, first);
    }
    return found;
}

static void add_row(table *out, const gallery_row *row, const verdict *found)
{
    const simt_difference *difference = &found->difference;
    table_row(out);
    table_cell(out, "%s", row->name);
    if (difference->differing == 0) {
        table_cell(out, "identical");
        return;
    }
    table_cell(out, "%s", found->agrees ? "within tolerance" : "BEYOND TOLERANCE");
    table_cell(out, "%zu of %zu", difference->differing, found->count);
    table_cell(out, "%" PRIu64, difference->largest_ulps);
    table_cell(out, "%.3g", difference->largest_error);
    table_cell(out, "[%zu] %.9g, %.9g", difference->first_differing, found->first_by_simt,
               found->first_by_ispc);
    if (row->outliers > 0)
        table_note(out, "%s may differ in %g%% of its elements, where one rounding flips a branch.",
                   row->name, 100 * row->outliers);
}

static json_t *verdict_json(const gallery_row *row, const verdict *found)
{
    const simt_difference *difference = &found->difference;
    json_t *first = json_null();
    if (difference->differing > 0)
        first = json_pack("{s:I, s:o, s:o}", "index", (json_int_t)difference->first_differing,
                          "simt", bench_number(found->first_by_simt), "ispc",
                          bench_number(found->first_by_ispc));
    json_t *tolerance = json_pack("{s:I, s:f, s:f}", "ulps", (json_int_t)row->tolerance.ulps,
                                  "absolute", row->tolerance.absolute, "outliers", row->outliers);
    json_t *ulps = difference->largest_ulps > INT64_MAX
                       ? json_null()
                       : json_integer((json_int_t)difference->largest_ulps);
    return json_pack("{s:s, s:b, s:b, s:I, s:I, s:I, s:o, s:o, s:o, s:o}", "name", row->name,
                     "identical", difference->differing == 0, "within_tolerance", found->agrees,
                     "elements", (json_int_t)found->count, "differing",
                     (json_int_t)difference->differing, "beyond_tolerance",
                     (json_int_t)difference->beyond_tolerance, "largest_ulps", ulps,
                     "largest_error", bench_number(difference->largest_error), "first_difference",
                     first, "tolerance", tolerance);
}

static bool compare_item(const bench_settings *settings, bench_item item, const char *target,
                         table *out, json_t *kernels)
{
    const char *name = item.row->name;
    gallery_launcher *twin = lineup_ispc(item.lesson, target);
    if (!twin) {
        table_note(out, "%s has no ISPC twin.", name);
        return true;
    }
    gallery_problem problem = gallery_set_up(item.row, settings->small);
    gallery_reset(&problem);
    bool succeeded = gallery_run(item.row, &problem, twin, target);
    void *theirs = gallery_copy_output(&problem);
    gallery_reset(&problem);
    succeeded &= gallery_run(item.row, &problem, lineup_kernel(item.lesson, settings->isa), "simt");
    if (succeeded) {
        verdict found = judge(item.row, &problem, theirs);
        add_row(out, item.row, &found);
        json_array_append_new(kernels, verdict_json(item.row, &found));
        succeeded = save_pictures(&problem, theirs, settings->picture_folder, name) && found.agrees;
    }
    free(theirs);
    gallery_tear_down(&problem);
    return succeeded;
}

bool bench_compare(const bench_settings *settings, const char *target, bool exact, json_t *report)
{
    table out = table_new();
    table_text_column(&out, "Kernel");
    table_text_column(&out, target);
    table_column(&out, "differing");
    table_column(&out, "largest ULPs");
    table_column(&out, "largest error");
    table_text_column(&out, "first: [index] simt, ISPC");

    json_t *kernels = json_array();
    bool succeeded = true;
    for (size_t i = 0; i < settings->item_count; i++) {
        gallery_row row = *settings->items[i].row;
        if (exact) {
            row.tolerance = (simt_tolerance){0};
            row.outliers = 0;
        }
        bench_item item = {settings->items[i].lesson, &row};
        succeeded &= compare_item(settings, item, target, &out, kernels);
    }
    json_object_set_new(json_object_get(report, "compilers"), "ispc",
                        json_string(lineup_ispc_version));
    json_object_set_new(report, "target", json_string(target));
    json_object_set_new(report, "kernels", kernels);
    bench_print_machine(settings, report);
    table_print(&out, settings->text);
    table_free(&out);
    return succeeded;
}
