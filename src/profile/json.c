#include "gpu/occupancy.h"
#include "profile/advice.h"
#include "profile/counters.h"
#include "profile/formats.h"
#include "report/output.h"

static json_t *dim_json(simt_dim dim)
{
    return json_pack("[III]", dim.x, dim.y, dim.z);
}

static json_t *findings_json(const simt_launch_record *launch, const simt_line *line)
{
    simt_finding findings[SIMT_FINDINGS_PER_LINE];
    int count = simt_line_findings(launch, line, findings);
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_pack("{ss so ss}", "kind", findings[i].kind, "problem",
                                               simt_json_text(findings[i].problem), "advice",
                                               findings[i].advice));
    return array;
}

static json_t *lines_json(const simt_view *view, const simt_launch_record *launch)
{
    json_t *array = json_array();
    for (int i = 0; i < launch->lines.count; i++) {
        const simt_line *line = &launch->lines.items[i];
        const char *text = simt_source_line(simt_view_source(view, line->file), line->number);
        json_t *object = json_pack("{so si so}", "file", simt_json_text(line->file), "line",
                                   line->number, "source", simt_json_text(text));
        simt_counters_to_json(&line->counters, object);
        json_object_set_new(object, "findings", findings_json(launch, line));
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *costs_json(const simt_workload *work)
{
    json_t *array = json_array();
    for (size_t i = 0; i < simt_workload_cost_count(work); i++)
        json_array_append_new(array, json_integer((json_int_t)work->costs[i]));
    return array;
}

static json_t *block_costs_json(const simt_launch_record *launch)
{
    const simt_launch_detail *detail = launch->detail;
    if (!detail || launch->status != SIMT_OK)
        return json_null();
    return json_pack("{sI sI so so}", "blocks", (json_int_t)detail->operations.blocks,
                     "blocks_per_entry", (json_int_t)detail->operations.blocks_per_cost,
                     "operations", costs_json(&detail->operations), "nanoseconds",
                     costs_json(&detail->nanoseconds));
}

static json_t *launch_json(const simt_view *view, const simt_launch_record *launch)
{
    const simt_site *site = &launch->kernel->site;
    json_t *object = json_pack(
        "{so so si sI ss so so sI si sI}", "kernel", simt_json_text(site->text), "file",
        simt_json_text(site->file), "line", site->line, "count", (json_int_t)launch->launches,
        "status", simt_status_name(launch->status), "grid", dim_json(launch->grid), "block",
        dim_json(launch->block), "shared_bytes", (json_int_t)launch->shared_bytes, "workers",
        launch->workers, "nanoseconds", (json_int_t)(launch->end - launch->start));
    simt_counters_to_json(&launch->counters, object);
    json_object_set_new(object, "occupancy",
                        simt_occupancy_json(view->gpu, simt_launch_needs(launch, view->registers)));
    json_object_set_new(object, "lines", lines_json(view, launch));
    json_object_set_new(object, "block_costs", block_costs_json(launch));
    return object;
}

json_t *simt_profile_json(const simt_view *view)
{
    json_t *launches = json_array();
    for (size_t i = 0; i < view->archive->count; i++)
        json_array_append_new(launches, launch_json(view, &view->archive->records[i]));
    return json_pack("{si sI sb so}", "version", 1, "launch_count", (json_int_t)view->launches,
                     "complete", !view->lost_counts, "launches", launches);
}
