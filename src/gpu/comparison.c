#include "gpu/comparison.h"

#include "report/html.h"
#include "report/timeline.h"

#include <math.h>

static const struct {
    const char *key, *title;
} policies[SIMT_REPLAY_POLICY_COUNT] = {
    [SIMT_REPLAY_FIRST_COME] = {"first_come", "First come, first served"},
    [SIMT_REPLAY_STATIC] = {"static", "Static split"},
    [SIMT_REPLAY_LONGEST_FIRST] = {"longest_first", "Longest first"},
};

simt_comparison simt_compare_policies(const simt_workload *work, simt_machine machine)
{
    simt_comparison comparison = {
        .work = work, .machine = machine, .lower_bound = simt_replay_lower_bound(work, machine)};
    for (simt_replay_policy policy = 0; policy < SIMT_REPLAY_POLICY_COUNT; policy++)
        comparison.finish[policy] = simt_replay(work, machine, policy, NULL, NULL);
    return comparison;
}

const char *simt_replay_policy_title(simt_replay_policy policy)
{
    return policies[policy].title;
}

double simt_comparison_latest(const simt_comparison *comparison)
{
    double latest = 0;
    for (simt_replay_policy policy = 0; policy < SIMT_REPLAY_POLICY_COUNT; policy++)
        latest = fmax(latest, comparison->finish[policy]);
    return latest;
}

double simt_comparison_excess(const simt_comparison *comparison, simt_replay_policy policy)
{
    if (!(comparison->lower_bound > 0))
        return 0;
    return fmax(0, 100 * (comparison->finish[policy] / comparison->lower_bound - 1));
}

json_t *simt_comparison_json(const simt_comparison *comparison)
{
    json_t *finish = json_object();
    for (simt_replay_policy policy = 0; policy < SIMT_REPLAY_POLICY_COUNT; policy++)
        json_object_set_new(finish, policies[policy].key, json_real(comparison->finish[policy]));
    return finish;
}

static void draw_placement(void *timeline, const simt_placement *placement)
{
    simt_timeline_add(timeline, placement->core, placement->slot, placement->block,
                      placement->start, placement->end);
}

void simt_comparison_draw(FILE *out, const simt_comparison *comparison, const char *unit)
{
    for (simt_replay_policy policy = 0; policy < SIMT_REPLAY_POLICY_COUNT; policy++) {
        simt_html_printf(out,
                         "<figure class='replay'><figcaption><b>%s</b> finishes at %.0f %s, "
                         "%.1f%% past the lower bound (dashed)</figcaption>\n",
                         policies[policy].title, comparison->finish[policy], unit,
                         simt_comparison_excess(comparison, policy));
        simt_timeline timeline = {.title = policies[policy].title,
                                  .core_name = "core",
                                  .cores = comparison->machine.cores,
                                  .slots_per_core = comparison->machine.blocks_per_core,
                                  .blocks = comparison->work->blocks,
                                  .duration = simt_comparison_latest(comparison),
                                  .marker = comparison->lower_bound};
        simt_timeline_begin(&timeline, out);
        simt_replay(comparison->work, comparison->machine, policy, draw_placement, &timeline);
        simt_timeline_end(&timeline, "");
        fputs("</figure>\n", out);
    }
}

void simt_print_pool_check(FILE *out, const simt_workload *nanoseconds, int workers,
                           uint64_t real_nanoseconds)
{
    simt_machine pool = {workers, 1};
    fprintf(out,
            "The real pool of %d worker%s took %.3f ms. Given the blocks' measured times,\n"
            "the model says %.3f ms for first come, first served and %.3f ms for a static split.\n"
            "It leaves out the time that workers take to wake.\n",
            workers, workers == 1 ? "" : "s", (double)real_nanoseconds / 1e6,
            simt_replay(nanoseconds, pool, SIMT_REPLAY_FIRST_COME, NULL, NULL) / 1e6,
            simt_replay(nanoseconds, pool, SIMT_REPLAY_STATIC, NULL, NULL) / 1e6);
}
