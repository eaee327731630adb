#include "cli/bench_options.h"
#include "cli/commands.h"
#include "cli/compare_assembly.h"
#include "cli/options.h"
#include "cli/output.h"

#include "lineup.h"

#include <stdlib.h>

static int assembly;
static int exact;
static char *target_name;

static const struct poptOption options[] = {
    {"asm", 0, POPT_ARG_NONE, &assembly, 0, "show both compilers' code for one KERNEL instead",
     NULL},
    {"exact", 0, POPT_ARG_NONE, &exact, 0, "fail on any difference in value", NULL},
    {"ispc-target", 0, POPT_ARG_STRING, &target_name, 0,
     "compare with this target (default: the natural width)", "NAME"},
    CLI_GALLERY_OPTIONS,
    POPT_TABLEEND,
};

static int compare_code(const bench_settings *settings, const char *const *names)
{
    if (!names[0] || names[1])
        cli_usage_error("--asm takes one kernel; `simt bench --list` names them");
    if (cli_gallery_json_path() || settings->picture_folder || exact)
        cli_usage_error("--asm has no --json, --png or --exact");
    bool shown = compare_assembly(settings->items[0].lesson, settings->isa, target_name);
    return shown ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int compare_results(const bench_settings *settings)
{
    const char *targets[LINEUP_MAX_TARGETS + 1] = {0};
    if (lineup_ispc_targets(settings->isa, targets) == 0) {
        cli_error("%s", lineup_ispc_absence());
        return EXIT_FAILURE;
    }
    const char *target =
        targets[target_name ? cli_choice("--ispc-target", target_name, targets) : 0];
    json_t *report = bench_new_report(settings);
    return cli_gallery_finish(report, bench_compare(settings, target, exact, report));
}

int command_compare(int argc, const char **argv)
{
    static const cli_syntax syntax = {
        "[KERNEL...]",
        "Sets the gallery's results beside those of its ISPC twins. Fails if any differ by more "
        "than\nthe kernel's tolerance.",
        options,
    };
    const char *const *names = cli_parse(argc, argv, &syntax);
    bench_settings settings = cli_gallery_settings(names, NULL);
    return assembly ? compare_code(&settings, names) : compare_results(&settings);
}
