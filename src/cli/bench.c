#include "cli/bench_options.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/tool.h"
#include "gpu/occupancy.h"

#include "lineup.h"

#include <stdlib.h>
#include <string.h>

/* Each mode is a bit, so that two at once can be told from one. */
enum {
    TIME = 0,
    LIST = 1 << 0,
    VERIFY = 1 << 1,
    OVERHEADS = 1 << 2,
    SCHEDULES = 1 << 3,
    CHECK = 1 << 4,
    PROFILE = 1 << 5,
};

enum { MAX_SECONDS = 60 };

static int mode;
static char *against;
static char *seconds;
static char *html_path;
static char *svg_path;
static tool_options tool;

static struct poptOption modes[] = {
    {"list", 0, POPT_BIT_SET, &mode, LIST, "name the kernels", NULL},
    {"verify", 0, POPT_BIT_SET, &mode, VERIFY, "only check the results, on the small problems",
     NULL},
    {"overheads", 0, POPT_BIT_SET, &mode, OVERHEADS,
     "time a launch, a block, a barrier and a thread", NULL},
    {"schedules", 0, POPT_BIT_SET, &mode, SCHEDULES,
     "time the scheduling policies on even and skewed work", NULL},
    {"check", 0, POPT_BIT_SET, &mode, CHECK,
     "run under the checker, and time that against scalar C", NULL},
    {"profile", 0, POPT_BIT_SET, &mode, PROFILE, "show what a GPU would make of each KERNEL", NULL},
    POPT_TABLEEND,
};

static struct poptOption profile_options[] = {TOOL_PROFILE_OPTIONS(tool), POPT_TABLEEND};

static const struct poptOption options[] = {
    {"against", 0, POPT_ARG_STRING, &against, 0,
     "time only these peers: any of scalar, ispc, pocl, loop and one-worker, with commas, or none "
     "(default: all but one-worker)",
     "PEERS"},
    {"seconds", 0, POPT_ARG_STRING, &seconds, 0,
     "time each contender for about S seconds (default: 0.1)", "S"},
    {"html", 0, POPT_ARG_STRING, &html_path, 0, "write a page with charts", "FILE"},
    {"svg", 0, POPT_ARG_STRING, &svg_path, 0, "write the page's main chart by itself", "FILE"},
    CLI_GALLERY_OPTIONS,
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, modes, 0, "Instead of timing the gallery:", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, profile_options, 0, "With --profile:", NULL},
    POPT_TABLEEND,
};

static void choose_peers(bench_settings *settings)
{
    static const char *const names[] = {"scalar",     "ispc", "pocl", "loop",
                                        "one-worker", "none", NULL};
    static const bench_peer peers[] = {BENCH_SCALAR, BENCH_ISPC, BENCH_POCL, BENCH_LOOP,
                                       BENCH_ONE_WORKER};
    char all[] = "scalar,ispc,pocl,loop";
    char *rest = against ? against : all;
    for (const char *name; (name = strsep(&rest, ","));) {
        size_t choice = (size_t)cli_choice("--against", name, names);
        if (choice < sizeof peers / sizeof *peers)
            settings->against[peers[choice]] = true;
    }
}

static double parse_seconds(void)
{
    if (!seconds)
        return 0.1;
    char *end;
    double value = strtod(seconds, &end);
    if (end == seconds || *end != '\0' || !(value >= 0 && value <= (double)MAX_SECONDS))
        cli_usage_error("--seconds is '%s'; it must be a number from 0 to %d", seconds,
                        MAX_SECONDS);
    return value;
}

static void require_page(const char *option, const char *path, bool is_offered)
{
    if (path && !is_offered)
        cli_usage_error("this kind of benchmark has no %s", option);
    cli_require_file(option, path);
}

static void check_combination(const char *const *names)
{
    if (mode & (mode - 1))
        cli_usage_error("choose one kind of benchmark at a time; `simt bench --help` lists them");
    if (names[0] && (mode & (LIST | OVERHEADS | SCHEDULES)))
        cli_usage_error("--list, --overheads and --schedules take no kernel, but got '%s'",
                        names[0]);
    require_page("--html", html_path, mode == TIME || mode == PROFILE);
    require_page("--timeline", tool.timeline, mode == PROFILE);
    require_page("--svg", svg_path, mode == TIME);
    if (mode == PROFILE && !names[0])
        cli_usage_error("--profile needs a kernel; `simt bench --list` names them");
    tool.profile = mode == PROFILE;
    tool_require_valid(&tool);
}

static int profile(const bench_settings *settings)
{
    simt_profile_settings chosen = {.json = cli_gallery_json_path(),
                                    .html = html_path,
                                    .timeline = tool.timeline,
                                    .gpu = tool.gpu};
    if (tool.registers)
        chosen.registers = (int)cli_integer("--registers", tool.registers, 1, SIMT_MAX_REGISTERS);
    return bench_profile(settings, chosen) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static bool run_mode(const bench_settings *settings, json_t *report)
{
    switch (mode) {
    case LIST:
        json_object_set_new(report, "kernels", bench_list_json());
        bench_list(settings->text);
        return true;
    case VERIFY:
        return bench_verify(settings, report);
    case OVERHEADS:
        return bench_overheads(settings, report);
    case SCHEDULES:
        return bench_schedules(settings, report);
    case CHECK:
        return bench_check(settings, report);
    default:
        return bench_gallery(settings, html_path, svg_path, report);
    }
}

int command_bench(int argc, const char **argv)
{
    static const cli_syntax syntax = {
        "[KERNEL...]",
        "Verifies the gallery's kernels against scalar C, then times them beside their peers.",
        options,
    };
    const char *const *names = cli_parse(argc, argv, &syntax);
    check_combination(names);
    bench_settings settings =
        cli_gallery_settings(names, mode & (CHECK | PROFILE) ? lineup_traced_isa : NULL);
    settings.small |= mode == VERIFY;
    settings.seconds = parse_seconds();
    choose_peers(&settings);
    if (mode == PROFILE)
        return profile(&settings);

    json_t *report = bench_new_report(&settings);
    return cli_gallery_finish(report, run_mode(&settings, report));
}
