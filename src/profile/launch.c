#include "profile/launch.h"

#include "profile/counters.h"

#include <stdlib.h>

simt_launch_detail *simt_launch_detail_create(uint64_t blocks, int workers)
{
    simt_workload work = {blocks, (blocks - 1) / SIMT_PROFILE_BLOCK_GROUPS + 1, NULL};
    size_t groups = simt_workload_cost_count(&work);
    simt_launch_detail *detail = calloc(1, sizeof *detail + 2 * groups * sizeof *detail->costs);
    /* Each worker may leave its last span short. */
    simt_span *spans = calloc(groups + (size_t)workers, sizeof *spans);
    if (!detail || !spans) {
        free(spans);
        free(detail);
        return NULL;
    }
    detail->spans = spans;
    detail->operations = detail->nanoseconds = work;
    detail->operations.costs = detail->costs;
    detail->nanoseconds.costs = detail->costs + groups;
    return detail;
}

void simt_launch_describe_as(simt_launch_record *sum, const simt_launch_record *part)
{
    simt_launch_record counts = *sum;
    *sum = *part;
    sum->launches = counts.launches;
    sum->status = counts.status;
    sum->counters = counts.counters;
    sum->lines = counts.lines;
}

bool simt_launch_add_counts(simt_launch_record *sum, const simt_launch_record *part)
{
    sum->launches += part->launches;
    if (sum->status == SIMT_OK)
        sum->status = part->status;
    simt_counters_add(&sum->counters, &part->counters);
    return simt_lines_add(&sum->lines, &part->lines);
}

void simt_launch_release(simt_launch_record *record)
{
    if (record->detail)
        free(record->detail->spans);
    free(record->detail);
    free(record->lines.items);
}

simt_block_needs simt_launch_needs(const simt_launch_record *record, int registers)
{
    /* The runtime has refused any launch that needed to opt in and did not. */
    return (simt_block_needs){.threads = (int)simt_dim_volume(record->block),
                              .registers = registers,
                              .shared_bytes = record->shared_bytes,
                              .shared_opt_in = true};
}
