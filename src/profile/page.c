/* The profile as one HTML page, with no script and nothing to fetch. */
#include "gpu/comparison.h"
#include "profile/advice.h"
#include "profile/counters.h"
#include "profile/formats.h"
#include "profile/listing.h"
#include "profile/pictures.h"
#include "report/html.h"
#include "report/timeline.h"

#include <inttypes.h>

static const unsigned char style[] = {
#include "profile/profile.css.inc"
};

static void write_overview(FILE *out, const simt_view *view)
{
    fprintf(out,
            "<section><table class='overview'><tr><th>%s</th><th class='text'>kernel</th>"
            "<th>grid</th><th>block</th><th>branch efficiency</th><th>active lanes</th>"
            "<th>global requests</th><th>sectors each</th><th>bank conflicts</th><th>atomics</th>"
            "<th>barriers</th><th>occupancy</th></tr>\n",
            view->folded_rows ? "launches" : "launch");
    for (size_t i = 0; i < view->row_count; i++) {
        const simt_launch_record *row = &view->rows[i];
        const simt_counters *counters = &row->counters;
        simt_html_printf(
            out,
            "<tr><td>%" PRIu64 "</td><td class='text'><a href='#launch-%zu'>%s</a></td><td>%s</td>"
            "<td>%s</td><td>%.1f%%</td><td>%.1f</td><td>%s</td><td>%.1f</td><td>%s</td><td>%s</td>"
            "<td>%s</td><td>%.0f%%</td></tr>\n",
            view->folded_rows ? row->launches : i, i, row->kernel->site.text,
            simt_dim_phrase(row->grid).text, simt_dim_phrase(row->block).text,
            counters->branch_efficiency, counters->active_lanes,
            simt_count_phrase(counters->global_requests).text,
            simt_ratio(counters->global_sectors, counters->global_requests),
            simt_count_phrase(counters->bank_conflicts).text,
            simt_count_phrase(counters->atomics).text, simt_count_phrase(counters->barriers).text,
            simt_view_occupancy(view, row).percent);
    }
    fputs("</table></section>\n", out);
}

static void write_tiles(FILE *out, const simt_view *view, const simt_launch_record *launch)
{
    const simt_counters *counters = &launch->counters;
    simt_occupancy occupancy = simt_view_occupancy(view, launch);
    simt_html_printf(out,
                     "<div class='tiles'><div><b>%.1f%%</b>branch efficiency</div>"
                     "<div class='%s'><b>%.1f</b>of 32 lanes active</div>"
                     "<div class='%s'><b>%.1f</b>sectors/request, ideal %.1f</div>"
                     "<div class='%s'><b>%s</b>bank conflicts</div>"
                     "<div><b>%.0f%%</b>occupancy on the %s</div></div>\n",
                     counters->branch_efficiency, simt_is_divergent(launch, counters) ? "bad" : "",
                     counters->active_lanes, simt_is_uncoalesced(counters) ? "bad" : "",
                     simt_ratio(counters->global_sectors, counters->global_requests),
                     simt_ratio(counters->ideal_sectors, counters->global_requests),
                     counters->bank_conflicts ? "bad" : "",
                     simt_count_phrase(counters->bank_conflicts).text, occupancy.percent,
                     view->gpu->name);
}

static void write_heading(FILE *out, const simt_view *view, const simt_launch_record *launch)
{
    simt_occupancy occupancy = simt_view_occupancy(view, launch);
    simt_html_printf(out,
                     "<h2><span class='kernel'>%s</span> <small>grid %s, block %s, %zu bytes "
                     "shared; %d blocks per SM, limited by %s</small></h2>\n",
                     launch->kernel->site.text, simt_dim_phrase(launch->grid).text,
                     simt_dim_phrase(launch->block).text, launch->shared_bytes,
                     occupancy.active_blocks, occupancy.limiter);
    if (launch->launches > 1)
        fprintf(out,
                "<p class='note'>The counts and the worst accesses cover %" PRIu64 " launches. The "
                "shape, the warp and the timelines are those of one.</p>\n",
                launch->launches);
    if (launch->status != SIMT_OK)
        simt_html_printf(out, "<p class='bad'>It ended with %s, so its counts are partial.</p>\n",
                         simt_status_name(launch->status));
    if (occupancy.active_blocks == 0)
        simt_html_printf(out, "<p class='bad'>It cannot run on the %s: %s.</p>\n", view->gpu->name,
                         occupancy.reason);
}

static void write_worst_access(FILE *out, const simt_launch_record *launch, simt_space space)
{
    const simt_sample *worst = &(const simt_sample){0};
    for (int i = 0; i < launch->lines.count; i++) {
        const simt_sample *sample = &launch->lines.items[i].worst[space];
        if (simt_sample_is_outdone(worst, sample->cost, sample->moment))
            worst = sample;
    }
    if (worst->cost.actual == 0)
        return;
    fprintf(out, "<h3>The worst %s access</h3>\n",
            space == SIMT_SPACE_SHARED ? "shared" : "global");
    simt_draw_request(out, launch, worst);
}

static void write_timeline(FILE *out, const simt_launch_record *launch)
{
    const simt_launch_detail *detail = launch->detail;
    simt_timeline timeline = {.title = "Blocks on workers",
                              .core_name = "worker",
                              .cores = launch->workers,
                              .slots_per_core = 1,
                              .blocks = detail->operations.blocks,
                              .duration = (double)(launch->end - launch->start) / 1e6};
    fputs("<h3>Blocks on this machine's workers</h3>\n<figure class='timeline'>", out);
    simt_timeline_begin(&timeline, out);
    for (size_t i = 0; i < detail->span_count; i++) {
        const simt_span *span = &detail->spans[i];
        simt_timeline_add(&timeline, span->worker, 0, span->block,
                          (double)(span->start - launch->start) / 1e6,
                          (double)(span->end - launch->start) / 1e6);
    }
    simt_timeline_end(&timeline, " ms");
    fputs("<figcaption>The first blocks of the grid are blue and the last green. Times include the "
          "profiler's own work.",
          out);
    if (detail->operations.blocks_per_cost > 1)
        fprintf(out, " Blocks were recorded in groups of %" PRIu64 ".",
                detail->operations.blocks_per_cost);
    fputs("</figcaption></figure>\n", out);
}

static void write_replay_row(FILE *out, const char *name, const simt_comparison *comparison)
{
    simt_html_printf(out, "<tr><td class='text'>%s</td><td>%d &times; %d</td><td>%.0f</td>", name,
                     comparison->machine.cores, comparison->machine.blocks_per_core,
                     comparison->lower_bound);
    for (simt_replay_policy policy = 0; policy < SIMT_REPLAY_POLICY_COUNT; policy++)
        fprintf(out, "<td>%.0f <small>+%.1f%%</small></td>", comparison->finish[policy],
                simt_comparison_excess(comparison, policy));
    fputs("</tr>\n", out);
}

static void write_replay(FILE *out, const simt_view *view, const simt_launch_record *launch)
{
    const simt_launch_detail *detail = launch->detail;
    simt_machine pool = {launch->workers, 1};
    simt_machine gpu = {view->gpu->sm_count, simt_view_occupancy(view, launch).active_blocks};
    simt_comparison on_pool = simt_compare_policies(&detail->operations, pool);

    fputs("<h3>Would a smarter scheduler help?</h3>\n<p class='note'>" SIMT_REPLAY_CAVEAT
          " A block's cost is its number of operations.</p>\n<table class='replay'><tr><th></th>"
          "<th>cores &times; blocks each</th><th>Lower bound</th>",
          out);
    for (simt_replay_policy policy = 0; policy < SIMT_REPLAY_POLICY_COUNT; policy++)
        fprintf(out, "<th>%s</th>", simt_replay_policy_title(policy));
    fputs("</tr>\n", out);
    write_replay_row(out, "This machine", &on_pool);
    if (gpu.blocks_per_core > 0) {
        simt_comparison on_gpu = simt_compare_policies(&detail->operations, gpu);
        write_replay_row(out, view->gpu->name, &on_gpu);
    }
    bool policy_matters = simt_comparison_latest(&on_pool) > 1.02 * on_pool.lower_bound;
    fprintf(out, "</table>\n<details%s><summary>Timelines for this machine</summary>\n",
            policy_matters ? " open" : "");
    simt_comparison_draw(out, &on_pool, "operations");
    fputs("<p class='note'>", out);
    simt_print_pool_check(out, &detail->nanoseconds, launch->workers, launch->end - launch->start);
    fputs("</p></details>\n", out);
}

static void write_launch(FILE *out, const simt_view *view, size_t number)
{
    const simt_launch_record *launch = &view->rows[number];
    fprintf(out, "<section id='launch-%zu'>", number);
    write_heading(out, view, launch);
    write_tiles(out, view, launch);
    simt_write_listing(out, view, launch);
    if (launch->detail && launch->detail->path.count > 0) {
        fputs("<h3>One warp over time</h3>\n", out);
        simt_draw_path(out, launch, &launch->detail->path);
    }
    write_worst_access(out, launch, SIMT_SPACE_SHARED);
    write_worst_access(out, launch, SIMT_SPACE_GLOBAL);
    if (launch->detail)
        write_timeline(out, launch);
    if (launch->detail && launch->status == SIMT_OK && launch->detail->operations.blocks > 1)
        write_replay(out, view, launch);
    fputs("</section>\n", out);
}

void simt_profile_write_page(FILE *out, const simt_view *view)
{
    simt_html_begin(out, "simt profile", (const char *)style);
    if (view->lost_counts)
        fputs("<p class='bad'>The profiler ran out of memory, so the counts are too low.</p>\n",
              out);
    if (view->row_count == 0)
        fputs("<p>No profiled kernel was launched.</p>\n", out);
    if (view->row_count > 1)
        write_overview(out, view);
    for (size_t i = 0; i < view->row_count; i++)
        write_launch(out, view, i);
    fprintf(out,
            "<p class='note'>An operation is a warp's load, store, atomic, SET, branch, jump, "
            "barrier, fence or warp operation. Occupancy assumes %d registers per thread.</p>\n",
            view->registers);
    simt_html_end(out);
}
