#include "gpu/replay.h"

#include <math.h>
#include <stdlib.h>

typedef struct job {
    double cost;
    uint64_t block;
} job;

typedef struct slot {
    double free_at;
    int number;
} slot;

typedef struct replay {
    slot *heap; /* The slot that is free soonest comes first. */
    int blocks_per_core;
    simt_placement_visitor *visit;
    void *context;
} replay;

size_t simt_workload_cost_count(const simt_workload *work)
{
    return (size_t)((work->blocks - 1) / work->blocks_per_cost + 1);
}

static double cost_of_block(const simt_workload *work, uint64_t block)
{
    uint64_t group = block / work->blocks_per_cost;
    uint64_t rest = work->blocks - group * work->blocks_per_cost;
    uint64_t size = rest < work->blocks_per_cost ? rest : work->blocks_per_cost;
    return (double)work->costs[group] / (double)size;
}

/* Where part `part` starts when `total` is cut into nearly equal runs, the longer ones first. */
static uint64_t start_of_part(uint64_t total, uint64_t parts, uint64_t part)
{
    uint64_t longer = total % parts;
    return total / parts * part + (part < longer ? part : longer);
}

static void list_jobs(const simt_workload *work, job *jobs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t block = start_of_part(work->blocks, count, i);
        uint64_t end = start_of_part(work->blocks, count, i + 1);
        jobs[i] = (job){.block = block};
        while (block < end) {
            uint64_t left_in_group = work->blocks_per_cost - block % work->blocks_per_cost;
            uint64_t run = left_in_group < end - block ? left_in_group : end - block;
            jobs[i].cost += cost_of_block(work, block) * (double)run;
            block += run;
        }
    }
}

static int by_falling_cost(const void *left, const void *right)
{
    const job *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    return a->block < b->block ? -1 : 1;
}

static bool is_sooner(slot a, slot b)
{
    return a.free_at < b.free_at || (a.free_at == b.free_at && a.number < b.number);
}

static void sink_first(slot *heap, int count)
{
    slot sinking = heap[0];
    int at = 0;
    for (int child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && is_sooner(heap[child + 1], heap[child]))
            child++;
        if (!is_sooner(heap[child], sinking))
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = sinking;
}

/* Gives each job in turn to whichever of these cores first has room. */
static double place(const replay *state, const job *jobs, size_t count, int first_core, int cores)
{
    int slots = cores * state->blocks_per_core;
    for (int i = 0; i < slots; i++)
        state->heap[i] = (slot){.number = i};
    double finish = 0;
    for (size_t i = 0; i < count; i++) {
        slot *soonest = &state->heap[0];
        simt_placement placement = {.block = jobs[i].block,
                                    .core = first_core + soonest->number % cores,
                                    .slot = soonest->number / cores,
                                    .start = soonest->free_at,
                                    .end = soonest->free_at + jobs[i].cost};
        if (state->visit)
            state->visit(state->context, &placement);
        finish = fmax(finish, placement.end);
        soonest->free_at = placement.end;
        sink_first(state->heap, slots);
    }
    return finish;
}

static double place_statically(const replay *state, const job *jobs, size_t count, int cores)
{
    double finish = 0;
    for (int core = 0; core < cores; core++) {
        size_t first = start_of_part(count, (uint64_t)cores, (uint64_t)core);
        size_t end = start_of_part(count, (uint64_t)cores, (uint64_t)core + 1);
        finish = fmax(finish, place(state, jobs + first, end - first, core, 1));
    }
    return finish;
}

double simt_replay(const simt_workload *work, simt_machine machine, simt_replay_policy policy,
                   simt_placement_visitor *visit, void *context)
{
    size_t count =
        work->blocks < SIMT_REPLAY_MAX_PLACEMENTS ? work->blocks : SIMT_REPLAY_MAX_PLACEMENTS;
    job *jobs = calloc(count, sizeof *jobs);
    slot *heap = calloc((size_t)machine.cores * (size_t)machine.blocks_per_core, sizeof *heap);
    double finish = NAN;
    if (jobs && heap) {
        replay state = {heap, machine.blocks_per_core, visit, context};
        list_jobs(work, jobs, count);
        if (policy == SIMT_REPLAY_LONGEST_FIRST)
            qsort(jobs, count, sizeof *jobs, by_falling_cost);
        finish = policy == SIMT_REPLAY_STATIC ? place_statically(&state, jobs, count, machine.cores)
                                              : place(&state, jobs, count, 0, machine.cores);
    }
    free(heap);
    free(jobs);
    return finish;
}

double simt_replay_lower_bound(const simt_workload *work, simt_machine machine)
{
    double total = 0, longest = 0;
    for (size_t i = 0; i < simt_workload_cost_count(work); i++) {
        total += (double)work->costs[i];
        longest = fmax(longest, cost_of_block(work, i * work->blocks_per_cost));
    }
    return fmax(longest, total / machine.cores / machine.blocks_per_core);
}
