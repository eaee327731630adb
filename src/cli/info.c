#include "cli/commands.h"
#include "cli/compiler.h"
#include "cli/config.h"
#include "cli/ispc.h"
#include "cli/locations.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/process.h"
#include "cpu/isa.h"

#include <simt/simt.h>

#include <stdlib.h>
#include <string.h>

#define LABEL "%-20s"

typedef struct machine {
    simt_device_properties device;
    const char *isa;
    c_compiler compiler; /* Its version is empty if there is none, and so is ISPC's. */
    char ispc[256];
} machine;

static void examine(machine *here)
{
    if (simt_get_device_properties(&here->device) != SIMT_OK)
        cli_usage_error("%s", simt_last_error_message());
    here->isa = cli_select_isa(NULL);
    compiler_find(&here->compiler);
    words_free(&here->compiler.command);
    const char *ispc = ispc_find();
    if (ispc)
        process_first_line((const char *[]){ispc, "--version", NULL}, here->ispc,
                           sizeof here->ispc);
}

static void print_machine(FILE *out, const machine *here)
{
    fprintf(out, LABEL "%s\n", "simt", CONFIG_VERSION);
    fprintf(out, LABEL "%s\n", "CPU", here->device.name);
    fprintf(out, LABEL "%s", "Instruction set", here->isa);
    for (const char *const *isa = simt_isa_names; *isa; isa++) {
        if (strcmp(*isa, here->isa) != 0 && simt_isa_supported(*isa))
            fprintf(out, ", or %s with --isa", *isa);
    }
    fprintf(out, "\n" LABEL "%d\n", "Workers", here->device.workers);
}

static void print_tools(FILE *out, const machine *here)
{
    const c_compiler *compiler = &here->compiler;
    const char *handicap = compiler_handicap(compiler);
    fprintf(out, LABEL "%s\n", "C compiler", *compiler->version ? compiler->version : "none");
    fprintf(out, LABEL "%s%s\n", "Optimizer", handicap ? "off: " : "on", handicap ? handicap : "");
    fprintf(out, LABEL "%s\n", "ISPC", *here->ispc ? here->ispc : "none: " ISPC_ADVICE);
    fprintf(out, LABEL "%s\n", "Headers", locations_find()->headers);
    fprintf(out, LABEL "%s\n", "Libraries", locations_find()->libraries);
}

static void print_extents(FILE *out, const char *label, simt_dim most)
{
    fprintf(out, LABEL "%lld x %lld x %lld\n", label, most.x, most.y, most.z);
}

static void print_limits(FILE *out, const simt_device_properties *device)
{
    fprintf(out, LABEL "%d threads\n", "Warp", device->warp_size);
    fprintf(out, LABEL "%d\n", "Threads per block", device->max_block_threads);
    print_extents(out, "Block extents", device->max_block_dim);
    print_extents(out, "Grid extents", device->max_grid_dim);
    fprintf(out, LABEL "%zu bytes per block, or %zu after opting in\n", "Shared memory",
            device->max_shared_bytes, device->max_shared_bytes_opt_in);
    fprintf(out, LABEL "%zu bytes per warp (SIMT_STACK_SIZE sets it)\n", "Stack",
            device->warp_stack_bytes);
}

static json_t *extents_as_json(simt_dim most)
{
    return json_pack("[I,I,I]", most.x, most.y, most.z);
}

static json_t *limits_as_json(const simt_device_properties *device)
{
    /* clang-format off */
    return json_pack("{s:i, s:i, s:o, s:o, s:I, s:I, s:I}",
                     "warp_size", device->warp_size,
                     "max_block_threads", device->max_block_threads,
                     "max_block_dim", extents_as_json(device->max_block_dim),
                     "max_grid_dim", extents_as_json(device->max_grid_dim),
                     "max_shared_bytes", (json_int_t)device->max_shared_bytes,
                     "max_shared_bytes_opt_in", (json_int_t)device->max_shared_bytes_opt_in,
                     "warp_stack_bytes", (json_int_t)device->warp_stack_bytes);
    /* clang-format on */
}

static json_t *machine_as_json(const machine *here)
{
    json_t *isas = json_array();
    for (const char *const *isa = simt_isa_names; *isa; isa++) {
        if (simt_isa_supported(*isa))
            json_array_append_new(isas, json_string(*isa));
    }
    /* clang-format off */
    return json_pack("{s:s, s:s, s:s, s:o, s:i, s:s?, s:b, s:s?, s:o}",
                     "simt", CONFIG_VERSION,
                     "cpu", here->device.name,
                     "isa", here->isa,
                     "isas", isas,
                     "workers", here->device.workers,
                     "compiler", *here->compiler.version ? here->compiler.version : NULL,
                     "optimizer", !compiler_handicap(&here->compiler),
                     "ispc", *here->ispc ? here->ispc : NULL,
                     "limits", limits_as_json(&here->device));
    /* clang-format on */
}

int command_info(int argc, const char **argv)
{
    static char *json_path;
    static const struct poptOption options[] = {CLI_JSON_OPTION(&json_path), POPT_TABLEEND};
    static const cli_syntax syntax = {
        NULL, "Shows what kernels run on here, what compiles them, and a launch's limits.",
        options};
    cli_parse(argc, argv, &syntax);
    cli_require_writable(json_path);

    machine here = {0};
    examine(&here);
    if (!cli_is_standard_output(json_path)) {
        print_machine(stdout, &here);
        print_tools(stdout, &here);
        print_limits(stdout, &here.device);
    }
    return cli_write_json(json_path, machine_as_json(&here));
}
