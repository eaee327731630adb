/* simt occupancy: how many blocks of a launch an SM holds, and what limits them. */
#include "gpu/occupancy.h"
#include "cli/commands.h"
#include "cli/gpu_options.h"
#include "cli/occupancy_sweep.h"
#include "cli/options.h"
#include "cli/output.h"
#include "report/html.h"
#include "report/output.h"

#include <limits.h>
#include <stdlib.h>

static struct {
    const char *block, *registers, *shared, *sweep, *json, *html;
    int opt_in;
} given = {.block = "256", .shared = "0"};

static const struct poptOption options[] = {
    {"block", 0, POPT_ARG_STRING, &given.block, 0, "threads per block (default: 256)", "N"},
    {"registers", 0, POPT_ARG_STRING, &given.registers, 0, "registers per thread (default: 32)",
     "N"},
    {"shared", 0, POPT_ARG_STRING, &given.shared, 0, "shared memory per block (default: 0)",
     "BYTES"},
    {"opt-in", 0, POPT_ARG_NONE, &given.opt_in, 0, "allow more than 48 KB of shared memory", NULL},
    {"sweep", 0, POPT_ARG_STRING, &given.sweep, 0, "chart block, registers or shared", "WHAT"},
    CLI_JSON_OPTION(&given.json),
    {"html", 0, POPT_ARG_STRING, &given.html, 0, "write a page with all three charts", "FILE"},
    CLI_GPU_OPTIONS,
    POPT_TABLEEND,
};

static simt_block_needs chosen_needs(void)
{
    return (simt_block_needs){
        .threads = (int)cli_integer("--block", given.block, 1, INT_MAX),
        .registers = given.registers ? (int)cli_integer("--registers", given.registers, 0, INT_MAX)
                                     : SIMT_DEFAULT_REGISTERS,
        .shared_bytes = (size_t)cli_bytes("--shared", given.shared),
        .shared_opt_in = given.opt_in,
    };
}

#define NEEDS_FORMAT "%d threads per block, %d registers per thread, %zu bytes of shared memory"

static void print_occupancy(FILE *out, const simt_gpu *gpu, simt_block_needs needs)
{
    simt_occupancy result = simt_gpu_occupancy(gpu, needs);
    fputs(gpu->name, out);
    if (gpu->cc)
        fprintf(out, " (compute capability %s)", gpu->cc);
    fprintf(out, "\n" NEEDS_FORMAT "\n\n", needs.threads, needs.registers, needs.shared_bytes);
    if (result.active_blocks == 0)
        fprintf(out, "0 blocks per SM. The launch cannot run: %s.\n", result.reason);
    else
        fprintf(out, "%d block%s per SM, %d of %d warps: %.0f%% occupancy, limited by %s.\n",
                result.active_blocks, result.active_blocks == 1 ? "" : "s", result.active_warps,
                result.max_warps, result.percent, result.limiter);

    const int capacity[] = {result.max_warps, gpu->registers_per_sm, gpu->shared_per_sm,
                            gpu->max_blocks_per_sm};
    fprintf(out, "\n  %-10s %10s %16s\n", "resource", "an SM has", "room for blocks");
    for (simt_resource resource = 0; resource < SIMT_RESOURCE_COUNT; resource++) {
        int blocks = result.blocks_by[resource];
        fprintf(out, "  %-10s %10d ", simt_resource_name(resource), capacity[resource]);
        if (blocks < 0)
            fprintf(out, "%16s\n", "any number");
        else
            fprintf(out, "%16d%s\n", blocks, blocks == result.active_blocks ? "  <- limit" : "");
    }
}

static bool write_page(const char *path, const simt_gpu *gpu, simt_block_needs needs)
{
    FILE *out = simt_output_open(path);
    if (!out)
        return false;
    simt_occupancy result = simt_gpu_occupancy(gpu, needs);
    simt_html_begin(out, "Occupancy", NULL);
    simt_html_printf(out,
                     "<section><h2>%s</h2><p>" NEEDS_FORMAT "</p>\n<div class='tiles'>"
                     "<div><b>%.0f%%</b>occupancy</div><div><b>%d</b>blocks per SM</div>"
                     "<div><b>%d of %d</b>warps per SM</div><div><b>%s</b>limiter</div></div>\n",
                     gpu->name, needs.threads, needs.registers, needs.shared_bytes, result.percent,
                     result.active_blocks, result.active_warps, result.max_warps, result.limiter);
    if (result.active_blocks == 0)
        simt_html_printf(out, "<p class='bad'>The launch cannot run: %s.</p>\n", result.reason);
    for (sweep_kind kind = 0; kind < SWEEP_KIND_COUNT; kind++)
        sweep_draw(out, gpu, needs, kind);
    fputs("<p class='note'>The ring marks this launch.</p></section>\n", out);
    simt_html_end(out);
    return simt_output_close(out, path);
}

int command_occupancy(int argc, const char **argv)
{
    const cli_syntax syntax = {
        .description = "Shows how many blocks of a launch a GPU's SM holds at once, and what "
                       "limits them.\nThe GPU is an " SIMT_DEFAULT_GPU " unless you choose one.",
        .options = options,
    };
    cli_parse(argc, argv, &syntax);
    const simt_gpu *gpu = cli_chosen_gpu();
    gpu = gpu ? gpu : simt_gpu_find(SIMT_DEFAULT_GPU);
    simt_block_needs needs = chosen_needs();
    sweep_kind kind =
        given.sweep ? (sweep_kind)cli_choice("--sweep", given.sweep, sweep_names) : SWEEP_BLOCK;
    FILE *text = cli_report_stream(given.json, given.html);

    json_t *report = simt_occupancy_json(gpu, needs);
    print_occupancy(text, gpu, needs);
    if (given.sweep) {
        sweep_print(text, gpu, needs, kind);
        json_object_set_new(report, "sweep", sweep_json(gpu, needs, kind));
    }
    int status = cli_write_json(given.json, report);
    return given.html && !write_page(given.html, gpu, needs) ? EXIT_FAILURE : status;
}
