/* A workload replayed under every policy, side by side. */
#ifndef SIMT_GPU_COMPARISON_H
#define SIMT_GPU_COMPARISON_H

#include "gpu/replay.h"

#include <jansson.h>
#include <stdio.h>

typedef struct simt_comparison {
    const simt_workload *work;
    simt_machine machine;
    double finish[SIMT_REPLAY_POLICY_COUNT];
    double lower_bound;
} simt_comparison;

/* What every report of a replay says of it. */
#define SIMT_REPLAY_CAVEAT \
    "This is a model: a block takes its cost whatever runs beside it, and placing it is free."

simt_comparison simt_compare_policies(const simt_workload *work, simt_machine machine);

const char *simt_replay_policy_title(simt_replay_policy policy);
/* The finish time of the worst policy. */
double simt_comparison_latest(const simt_comparison *comparison);
/* How much later than the lower bound a policy finishes, in percent. */
double simt_comparison_excess(const simt_comparison *comparison, simt_replay_policy policy);

/* Each policy's finish time, by a short name. */
json_t *simt_comparison_json(const simt_comparison *comparison);
/* One SVG timeline for each policy, all to one scale. `unit` names the costs. */
void simt_comparison_draw(FILE *out, const simt_comparison *comparison, const char *unit);

/* Sets the time that the real pool took beside what the model makes of the same blocks' times. */
void simt_print_pool_check(FILE *out, const simt_workload *nanoseconds, int workers,
                           uint64_t real_nanoseconds);

#endif
