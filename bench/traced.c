/* The gallery under the checker and under the profiler. */
#include "bench.h"

#include "lineup.h"
#include "picture.h"
#include "runtime/platform.h"
#include "sources.h"
#include "table.h"

#include <simt/trace.h>

#include <stdlib.h>

typedef struct traced_run {
    gallery_problem problem;
    double seconds;
    bool verified;
} traced_run;

/* A traced run is long enough to be timed once. The caller tears the problem down. */
static traced_run run_traced(const bench_settings *settings, bench_item item)
{
    traced_run run = {.problem = gallery_set_up(item.row, settings->small)};
    void *expected = gallery_expected_output(item.row, &run.problem);
    gallery_reset(&run.problem);
    uint64_t start = simt_platform_nanoseconds();
    bool ran = gallery_run(item.row, &run.problem, lineup_traced(item.lesson), "simt");
    run.seconds = (double)(simt_platform_nanoseconds() - start) * 1e-9;
    run.verified = ran && gallery_judge(item.row, &run.problem, expected, "simt");
    free(expected);
    return run;
}

static bool save_picture(const bench_settings *settings, bench_item item, const traced_run *run)
{
    return picture_save(&run->problem, run->problem.output, settings->picture_folder,
                        item.row->name);
}

static bool check_item(const bench_settings *settings, bench_item item, table *out, json_t *kernels,
                       bench_mean *mean)
{
    traced_run run = run_traced(settings, item);
    bool saved = save_picture(settings, item, &run);
    bench_reference_call reference = {item.row, run.problem.arguments};
    simt_contender contender = bench_reference_contender(&reference);
    simt_timing scalar;
    bool timed = bench_time(&contender, 1, settings->seconds, &scalar);
    gallery_tear_down(&run.problem);
    if (!timed)
        return false;

    double cost = run.seconds / scalar.best;
    bench_mean_add(mean, cost);
    table_row(out);
    table_cell(out, "%s%s", item.row->name, run.verified ? "" : " (WRONG)");
    table_milliseconds(out, (simt_timing){.best = run.seconds, .runs = 1});
    table_milliseconds(out, scalar);
    table_ratio(out, cost);
    json_array_append_new(kernels,
                          json_pack("{s:s, s:b, s:f, s:o, s:o}", "name", item.row->name, "verified",
                                    run.verified, "checked_seconds", run.seconds, "scalar",
                                    bench_timing_json(scalar), "cost", bench_number(cost)));
    return run.verified && saved;
}

bool bench_check(const bench_settings *settings, json_t *report)
{
    simt_abi_attach_checker();
    table out = table_new();
    table_text_column(&out, "Kernel");
    table_column(&out, "checked ms");
    table_column(&out, "scalar C ms");
    table_column(&out, "cost");

    json_t *kernels = json_array();
    bench_mean mean = {0};
    bool succeeded = true;
    for (size_t i = 0; i < settings->item_count; i++) {
        bench_progress(settings, i);
        succeeded &= check_item(settings, settings->items[i], &out, kernels, &mean);
    }
    bench_progress(settings, settings->item_count);

    table_row(&out);
    table_cell(&out, "Geometric mean");
    table_blank(&out);
    table_blank(&out);
    table_ratio(&out, bench_mean_value(mean));
    table_note(&out, "The cost is one checked run on all workers, over scalar C on one core.");
    bench_print_machine(settings, report);
    table_print(&out, settings->text);
    table_free(&out);
    json_object_set_new(report, "geomean_cost", bench_number(bench_mean_value(mean)));
    json_object_set_new(report, "kernels", kernels);
    return succeeded;
}

bool bench_profile(const bench_settings *settings, simt_profile_settings profile)
{
    simt_abi_attach_profiler();
    bool succeeded = true;
    for (size_t i = 0; i < settings->item_count; i++) {
        bench_progress(settings, i);
        traced_run run = run_traced(settings, settings->items[i]);
        succeeded &= save_picture(settings, settings->items[i], &run) && run.verified;
        gallery_tear_down(&run.problem);
    }
    bench_progress(settings, settings->item_count);
    profile.source_text = bench_source_text;
    return simt_profile_report(&profile, settings->text) && succeeded;
}
