#include "cli/occupancy_sweep.h"

#include "report/chart.h"

#include <string.h>

/* A range ends only where the number of blocks or warps, or the limiter, changes. */
enum { MAX_RANGES = 4096, BAR_WIDTH = 32 };

const char *const sweep_names[] = {"block", "registers", "shared", NULL};

static const char *const quantities[] = {"threads per block", "registers per thread",
                                         "bytes of shared memory per block"};

typedef struct range {
    int first, last;
    simt_occupancy occupancy;
} range;

typedef struct sweep {
    int count;
    int current; /* The range that holds the block's own value, or -1. */
    range ranges[MAX_RANGES];
} sweep;

static int last_value(const simt_gpu *gpu, simt_block_needs needs, sweep_kind kind)
{
    if (kind == SWEEP_SHARED)
        return needs.shared_opt_in ? gpu->shared_per_block_opt_in : gpu->shared_per_block;
    return kind == SWEEP_BLOCK ? gpu->max_threads_per_block : gpu->max_registers_per_thread;
}

static int own_value(simt_block_needs needs, sweep_kind kind)
{
    if (kind == SWEEP_SHARED)
        return (int)needs.shared_bytes;
    return kind == SWEEP_BLOCK ? needs.threads : needs.registers;
}

static simt_occupancy occupancy_at(const simt_gpu *gpu, simt_block_needs needs, sweep_kind kind,
                                   int value)
{
    if (kind == SWEEP_BLOCK)
        needs.threads = value;
    else if (kind == SWEEP_REGISTERS)
        needs.registers = value;
    else
        needs.shared_bytes = (size_t)value;
    return simt_gpu_occupancy(gpu, needs);
}

static bool same_outcome(const simt_occupancy *a, const simt_occupancy *b)
{
    return a->active_blocks == b->active_blocks && a->active_warps == b->active_warps &&
           strcmp(a->limiter, b->limiter) == 0;
}

/* An outcome never comes back once it has changed, so each range's end is found by bisection. */
static const sweep *run_sweep(const simt_gpu *gpu, simt_block_needs needs, sweep_kind kind)
{
    static sweep result;
    result.count = 0;
    result.current = -1;
    int last = last_value(gpu, needs, kind), own = own_value(needs, kind);
    for (int first = kind == SWEEP_SHARED ? 0 : 1; first <= last && result.count < MAX_RANGES;) {
        range found = {first, first, occupancy_at(gpu, needs, kind, first)};
        for (int beyond = last + 1; beyond - found.last > 1;) {
            int middle = found.last + (beyond - found.last) / 2;
            simt_occupancy there = occupancy_at(gpu, needs, kind, middle);
            *(same_outcome(&there, &found.occupancy) ? &found.last : &beyond) = middle;
        }
        if (own >= found.first && own <= found.last)
            result.current = result.count;
        result.ranges[result.count++] = found;
        first = found.last + 1;
    }
    return &result;
}

void sweep_print(FILE *out, const simt_gpu *gpu, simt_block_needs needs, sweep_kind kind)
{
    static const char bar[BAR_WIDTH + 1] = "################################";
    const sweep *result = run_sweep(gpu, needs, kind);
    fprintf(out, "\nBy %s:\n%8s %7s %7s %6s  %-*s limiter\n", quantities[kind], "from", "to",
            "blocks", "warps", BAR_WIDTH + 7, "occupancy");
    for (int i = 0; i < result->count; i++) {
        const range *row = &result->ranges[i];
        const simt_occupancy *occupancy = &row->occupancy;
        fprintf(out, "%c%7d %7d %7d %6d  %3.0f%% %-*.*s   %s\n", i == result->current ? '>' : ' ',
                row->first, row->last, occupancy->active_blocks, occupancy->active_warps,
                occupancy->percent, BAR_WIDTH,
                (int)(occupancy->percent * (double)BAR_WIDTH / 100 + 0.5), bar, occupancy->limiter);
    }
}

json_t *sweep_json(const simt_gpu *gpu, simt_block_needs needs, sweep_kind kind)
{
    const sweep *result = run_sweep(gpu, needs, kind);
    json_t *ranges = json_array();
    for (int i = 0; i < result->count; i++) {
        const range *row = &result->ranges[i];
        json_array_append_new(ranges,
                              json_pack("{si si si si sf ss}", "from", row->first, "to", row->last,
                                        "active_blocks", row->occupancy.active_blocks,
                                        "active_warps", row->occupancy.active_warps, "percent",
                                        row->occupancy.percent, "limiter", row->occupancy.limiter));
    }
    return json_pack("{ss so}", "of", sweep_names[kind], "ranges", ranges);
}

void sweep_draw(FILE *out, const simt_gpu *gpu, simt_block_needs needs, sweep_kind kind)
{
    static double x[MAX_RANGES + 2], percent[MAX_RANGES + 2];
    const sweep *result = run_sweep(gpu, needs, kind);
    int count = 0, marked = -1;
    for (int i = 0; i < result->count; i++) {
        const range *row = &result->ranges[i];
        int points[] = {row->first, own_value(needs, kind), row->last};
        bool wanted[] = {i == 0, i == result->current, true};
        for (int p = 0; p < 3; p++) {
            if (!wanted[p])
                continue;
            marked = p == 1 ? count : marked;
            x[count] = points[p];
            percent[count++] = row->occupancy.percent;
        }
    }
    char title[96];
    snprintf(title, sizeof title, "%s: occupancy by %s", gpu->name, quantities[kind]);
    const double x_steps[] = {128, 32, 0};
    simt_svg_line_chart(out, &(simt_line_chart){.title = title,
                                                .x_axis = quantities[kind],
                                                .y_axis = "resident warps, % of the most",
                                                .x = x,
                                                .point_count = count,
                                                .series = &(simt_series){.values = percent},
                                                .series_count = 1,
                                                .x_step = x_steps[kind],
                                                .y_limit = 100,
                                                .stepped = true,
                                                .marked_point = marked < 0 ? NULL : &marked});
}
