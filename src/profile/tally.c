#include "profile/tally.h"

#include <stdlib.h>

enum { SITE_CACHE_SIZE = 127 };

typedef struct warp_state {
    uint32_t lanes; /* Those that it began with. */
    uint64_t step;
    /* The active lanes have been `active` since step `since`. */
    uint32_t active;
    uint64_t since;
    int last_split[SIMT_WARP_SIZE]; /* For each lane, the index of a line, or -1. */
} warp_state;

typedef struct site_state {
    const simt_site *site;
    int line; /* An index, or -1 if memory ran out. */
    simt_request_memo memo;
} site_state;

struct simt_tally {
    simt_lines lines;
    bool lost_counts;
    uint64_t block, block_operations;
    site_state cache[SITE_CACHE_SIZE];
    simt_path *paths; /* One for each warp, or NULL. */
    simt_path *best_path;
    warp_state warps[];
};

simt_tally *simt_tally_create(int warps, bool follow_paths)
{
    simt_tally *tally = calloc(1, sizeof *tally + (size_t)warps * sizeof *tally->warps);
    if (tally && follow_paths) {
        tally->paths = calloc((size_t)warps + 1, sizeof *tally->paths);
        tally->best_path = tally->paths ? &tally->paths[warps] : NULL;
    }
    return tally;
}

void simt_tally_begin_block(simt_tally *tally, uint64_t block)
{
    tally->block = block;
    tally->block_operations = 0;
}

uint64_t simt_tally_end_block(const simt_tally *tally)
{
    return tally->block_operations;
}

static site_state *state_of(simt_tally *tally, const simt_site *site)
{
    site_state *state = &tally->cache[(uintptr_t)site / sizeof(void *) % SITE_CACHE_SIZE];
    if (state->site != site) {
        state->site = site;
        state->line = simt_lines_index(&tally->lines, site->file, site->line);
        state->memo.active = 0;
        tally->lost_counts |= state->line < 0;
    }
    return state;
}

static simt_moment now(const simt_tally *tally, int warp)
{
    return (simt_moment){tally->block, warp, tally->warps[warp].step};
}

static void charge_idle_lanes(simt_tally *tally, warp_state *warp)
{
    for (uint32_t idle = warp->lanes & ~warp->active; idle; idle &= idle - 1) {
        int line = warp->last_split[__builtin_ctz(idle)];
        if (line >= 0)
            tally->lines.items[line].counters.idle_lanes += warp->step - warp->since;
    }
    warp->since = warp->step;
}

static void begin_warp(simt_tally *tally, const simt_trace_event *event)
{
    warp_state *warp = &tally->warps[event->warp];
    *warp = (warp_state){.lanes = event->active, .active = event->active};
    for (int lane = 0; lane < SIMT_WARP_SIZE; lane++)
        warp->last_split[lane] = -1;
    if (tally->paths)
        simt_path_begin(&tally->paths[event->warp], now(tally, event->warp), event->active);
}

static void end_warp(simt_tally *tally, const simt_trace_event *event)
{
    charge_idle_lanes(tally, &tally->warps[event->warp]);
    if (tally->paths)
        simt_path_offer(tally->best_path, &tally->paths[event->warp]);
}

static void count_branch(simt_tally *tally, int line, const simt_trace_event *event)
{
    simt_counters *counters = &tally->lines.items[line].counters;
    uint32_t taken = event->branch.taken & event->active;
    counters->branches++;
    if (taken == 0 || taken == event->active)
        return;
    counters->divergent_branches++;
    for (uint32_t lanes = event->active; lanes; lanes &= lanes - 1)
        tally->warps[event->warp].last_split[__builtin_ctz(lanes)] = line;
}

static void count_request(simt_line *line, simt_request_memo *memo, simt_moment moment,
                          const simt_block *block, const simt_trace_event *event)
{
    simt_counters *counters = &line->counters;
    simt_request_recall(memo, block, event);
    if (event->kind == SIMT_TRACE_ATOMIC) {
        int lanes = __builtin_popcount(event->active);
        counters->atomics += (uint64_t)lanes;
        counters->atomic_collisions += (uint64_t)(lanes - memo->distinct_addresses);
        if (memo->space == SIMT_SPACE_GLOBAL)
            return;
    } else {
        counters->gathers += event->memory.is_gather;
    }

    simt_request_cost cost = memo->cost;
    if (memo->space == SIMT_SPACE_SHARED) {
        counters->shared_requests++;
        counters->bank_conflicts += (uint64_t)(cost.actual - cost.ideal);
    } else {
        counters->global_requests++;
        counters->global_sectors += (uint64_t)cost.actual;
        counters->ideal_sectors += (uint64_t)cost.ideal;
    }
    simt_sample *worst = &line->worst[memo->space];
    if (simt_sample_is_outdone(worst, cost, moment)) {
        worst->cost = cost;
        worst->moment = moment;
        simt_request_of_event(&worst->request, block, event);
    }
}

static void count_operation(simt_tally *tally, const simt_block *block,
                            const simt_trace_event *event)
{
    site_state *site = state_of(tally, event->site);
    if (site->line < 0)
        return;
    simt_line *line = &tally->lines.items[site->line];
    warp_state *warp = &tally->warps[event->warp];
    if (event->active != warp->active) {
        charge_idle_lanes(tally, warp);
        warp->active = event->active;
    }
    if (tally->paths)
        simt_path_extend(&tally->paths[event->warp], event);

    simt_trace_kind kind = event->kind;
    if (kind == SIMT_TRACE_LOAD || kind == SIMT_TRACE_STORE || kind == SIMT_TRACE_ATOMIC)
        count_request(line, &site->memo, now(tally, event->warp), block, event);
    else if (kind == SIMT_TRACE_IF || kind == SIMT_TRACE_LOOP_TEST)
        count_branch(tally, site->line, event);
    else if (kind == SIMT_TRACE_BARRIER)
        line->counters.barriers++;
    line->counters.operations++;
    line->counters.lane_operations += (uint64_t)__builtin_popcount(event->active);
    tally->block_operations++;
    warp->step++;
}

void simt_tally_event(simt_tally *tally, const simt_block *block, const simt_trace_event *event)
{
    switch (event->kind) {
    case SIMT_TRACE_WARP_BEGIN:
        begin_warp(tally, event);
        break;
    case SIMT_TRACE_WARP_END:
        end_warp(tally, event);
        break;
    case SIMT_TRACE_ELSE:
    case SIMT_TRACE_BARRIER_PASSED:
    case SIMT_TRACE_SHARED:
        break; /* A GPU would run no instruction for these. */
    default:
        count_operation(tally, block, event);
    }
}

bool simt_tally_finish(simt_tally *tally, simt_lines *lines, simt_path *path)
{
    bool complete = simt_lines_add(lines, &tally->lines) && !tally->lost_counts;
    if (path && tally->best_path)
        simt_path_offer(path, tally->best_path);
    free(tally->paths);
    free(tally->lines.items);
    free(tally);
    return complete;
}
