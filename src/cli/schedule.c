/* simt schedule: replays a profiled launch's blocks under several policies. */
#include "cli/commands.h"
#include "cli/gpu_options.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/schedule_input.h"
#include "gpu/comparison.h"
#include "report/html.h"
#include "report/output.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { TIMELINE_COLUMNS = 64, TIMELINE_CORES = 8 };

static const char *const cost_names[] = {"operations", "nanoseconds", NULL};

static struct {
    const char *launch, *cores, *cost, *json, *html;
} given = {.cost = "operations"};

static const struct poptOption options[] = {
    {"launch", 0, POPT_ARG_STRING, &given.launch, 0,
     "a launch's number or kernel (default: the largest)", "WHICH"},
    {"cores", 0, POPT_ARG_STRING, &given.cores, 0,
     "how many cores (default: the GPU's SMs, or the profiled workers)", "N"},
    {"cost", 0, POPT_ARG_STRING, &given.cost, 0,
     "a block's counted operations (default) or measured nanoseconds", "UNIT"},
    CLI_JSON_OPTION(&given.json),
    {"html", 0, POPT_ARG_STRING, &given.html, 0, "write the timelines as a web page", "FILE"},
    CLI_GPU_OPTIONS,
    POPT_TABLEEND,
};

/* Without a GPU a core is like a worker, and holds one block. */
static simt_machine chosen_machine(const profiled_launch *launch)
{
    simt_machine machine = {launch->workers, 1};
    const simt_gpu *gpu = cli_chosen_gpu();
    if (gpu) {
        simt_occupancy occupancy = simt_gpu_occupancy(gpu, launch->needs);
        if (occupancy.active_blocks == 0)
            cli_usage_error("%s cannot run on the %s: %s", launch->kernel, gpu->name,
                            occupancy.reason);
        machine = (simt_machine){gpu->sm_count, occupancy.active_blocks};
    }
    if (given.cores)
        machine.cores = (int)cli_integer("--cores", given.cores, 1, SIMT_REPLAY_MAX_CORES);
    return machine;
}

/* A row of characters for each of a few evenly spaced cores. */
typedef struct text_timeline {
    int core_step;
    double column_time;
    char rows[TIMELINE_CORES][TIMELINE_COLUMNS + 1];
} text_timeline;

static void mark_placement(void *context, const simt_placement *placement)
{
    text_timeline *timeline = context;
    if (placement->core % timeline->core_step != 0)
        return;
    char *row = timeline->rows[placement->core / timeline->core_step];
    for (long column = lround(placement->start / timeline->column_time);
         column < lround(placement->end / timeline->column_time); column++)
        row[column] = '#';
}

static void print_timeline(FILE *out, const simt_comparison *comparison, simt_replay_policy policy)
{
    int cores = comparison->machine.cores;
    text_timeline timeline = {.core_step = (cores + TIMELINE_CORES - 1) / TIMELINE_CORES,
                              .column_time = fmax(simt_comparison_latest(comparison), 1) /
                                             (double)TIMELINE_COLUMNS};
    simt_replay(comparison->work, comparison->machine, policy, mark_placement, &timeline);
    for (int core = 0; core < cores; core += timeline.core_step)
        fprintf(out, "  core %-4d |%-*s|\n", core, TIMELINE_COLUMNS,
                timeline.rows[core / timeline.core_step]);
}

#define SUBJECT_FORMAT "%s (launch %d): %" PRIu64 " blocks; cores: %d; blocks per core: %d"

static void print_comparison(FILE *out, const profiled_launch *launch,
                             const simt_comparison *comparison)
{
    fprintf(out, SUBJECT_FORMAT "\n" SIMT_REPLAY_CAVEAT "\n", launch->kernel, launch->number,
            comparison->work->blocks, comparison->machine.cores,
            comparison->machine.blocks_per_core);
    if (comparison->work->blocks_per_cost > 1)
        fprintf(out, "Each block has the mean cost of its group of %" PRIu64 ".\n",
                comparison->work->blocks_per_cost);
    fprintf(out, "\n%-26s %12.0f %s\n", "Lower bound", comparison->lower_bound, given.cost);
    for (simt_replay_policy policy = 0; policy < SIMT_REPLAY_POLICY_COUNT; policy++) {
        fprintf(out, "\n%-26s %12.0f  +%.1f%%\n", simt_replay_policy_title(policy),
                comparison->finish[policy], simt_comparison_excess(comparison, policy));
        print_timeline(out, comparison, policy);
    }
    fputc('\n', out);
    simt_print_pool_check(out, &launch->nanoseconds, launch->workers, launch->real_nanoseconds);
}

static json_t *comparison_json(const profiled_launch *launch, const simt_comparison *comparison)
{
    simt_comparison check =
        simt_compare_policies(&launch->nanoseconds, (simt_machine){launch->workers, 1});
    return json_pack(
        "{ss si sI si si ss sf so s{si sI so}}", "kernel", launch->kernel, "launch", launch->number,
        "blocks", (json_int_t)comparison->work->blocks, "cores", comparison->machine.cores,
        "blocks_per_core", comparison->machine.blocks_per_core, "cost", given.cost, "lower_bound",
        comparison->lower_bound, "finish", simt_comparison_json(comparison), "pool", "workers",
        launch->workers, "real_nanoseconds", (json_int_t)launch->real_nanoseconds,
        "model_nanoseconds", simt_comparison_json(&check));
}

static bool write_page(const char *path, const profiled_launch *launch,
                       const simt_comparison *comparison)
{
    FILE *out = simt_output_open(path);
    if (!out)
        return false;
    simt_html_begin(out, "Block scheduling", NULL);
    simt_html_printf(out,
                     "<section><h2>" SUBJECT_FORMAT "</h2>\n<p class='note'>" SIMT_REPLAY_CAVEAT
                     " The lower bound is %.0f %s. The first blocks of the grid are blue and the "
                     "last green.</p>\n",
                     launch->kernel, launch->number, comparison->work->blocks,
                     comparison->machine.cores, comparison->machine.blocks_per_core,
                     comparison->lower_bound, given.cost);
    simt_comparison_draw(out, comparison, given.cost);
    fputs("</section>\n", out);
    simt_html_end(out);
    return simt_output_close(out, path);
}

int command_schedule(int argc, const char **argv)
{
    const cli_syntax syntax = {
        .operands = "PROFILE.json",
        .description = "Replays the blocks of a launch that `simt run --profile --json` recorded, "
                       "on a model\nof some cores, under three scheduling policies.",
        .options = options,
    };
    const char *const *operands = cli_parse(argc, argv, &syntax);
    if (!operands[0] || operands[1])
        cli_usage_error("give one profile; `simt run --profile --json FILE` writes it");
    bool by_time = cli_choice("--cost", given.cost, cost_names) == 1;
    const profiled_launch *launch = read_profiled_launch(operands[0], given.launch);
    simt_machine machine = chosen_machine(launch);
    FILE *text = cli_report_stream(given.json, given.html);

    simt_comparison comparison =
        simt_compare_policies(by_time ? &launch->nanoseconds : &launch->operations, machine);
    print_comparison(text, launch, &comparison);
    int status = given.json ? cli_write_json(given.json, comparison_json(launch, &comparison))
                            : EXIT_SUCCESS;
    return given.html && !write_page(given.html, launch, &comparison) ? EXIT_FAILURE : status;
}
