#include "profile/counters.h"

#define EACH_COUNT(X)     \
    X(operations)         \
    X(lane_operations)    \
    X(branches)           \
    X(divergent_branches) \
    X(idle_lanes)         \
    X(global_requests)    \
    X(global_sectors)     \
    X(ideal_sectors)      \
    X(shared_requests)    \
    X(bank_conflicts)     \
    X(atomics)            \
    X(atomic_collisions)  \
    X(barriers)           \
    X(gathers)

void simt_counters_add(simt_counters *sum, const simt_counters *part)
{
#define ADD(field) sum->field += part->field;
    EACH_COUNT(ADD)
    uint64_t uniform = sum->branches - sum->divergent_branches;
    sum->branch_efficiency = sum->branches ? 100 * simt_ratio(uniform, sum->branches) : 100;
    sum->active_lanes = simt_ratio(sum->lane_operations, sum->operations);
}

void simt_counters_to_json(const simt_counters *counters, json_t *object)
{
    json_object_set_new(object, "branch_efficiency", json_real(counters->branch_efficiency));
    json_object_set_new(object, "active_lanes", json_real(counters->active_lanes));
#define SET_KEY(field) \
    json_object_set_new(object, #field, json_integer((json_int_t)counters->field));
    EACH_COUNT(SET_KEY)
}
