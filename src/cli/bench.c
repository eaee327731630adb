#include "cli/bench_options.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/output.h"

#include <stdlib.h>
#include <string.h>

/* Each mode is a bit, so that two at once can be told from one. */
enum {
    TIME = 0,
    LIST = 1 << 0,
    VERIFY = 1 << 1,
    OVERHEADS = 1 << 2,
    SCHEDULES = 1 << 3,
};

enum { MAX_SECONDS = 60 };

static int mode;
static char *against;
static char *seconds;
static char *html_path;
static char *svg_path;

static struct poptOption modes[] = {
    {"list", 0, POPT_BIT_SET, &mode, LIST, "name the kernels", NULL},
    {"verify", 0, POPT_BIT_SET, &mode, VERIFY, "only check the results, on the small problems",
     NULL},
    {"overheads", 0, POPT_BIT_SET, &mode, OVERHEADS,
     "time a launch, a block, a barrier and a thread", NULL},
    {"schedules", 0, POPT_BIT_SET, &mode, SCHEDULES,
     "time the scheduling policies on even and skewed work", NULL},
    POPT_TABLEEND,
};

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
    if (end == seconds || *end != '\0' || !(value >= 0 && value <= MAX_SECONDS))
        cli_usage_error("--seconds is '%s'; it must be a number from 0 to %d", seconds,
                        MAX_SECONDS);
    return value;
}

static void require_page(const char *option, const char *path, bool is_offered)
{
    if (path && !is_offered)
        cli_usage_error("this kind of benchmark has no %s", option);
    if (cli_is_standard_output(path))
        cli_usage_error("%s needs the name of a file", option);
    cli_require_writable(path);
}

static void check_combination(const char *const *names)
{
    if (mode & (mode - 1))
        cli_usage_error("choose one kind of benchmark at a time; `simt bench --help` lists them");
    if (names[0] && (mode & (LIST | OVERHEADS | SCHEDULES)))
        cli_usage_error("--list, --overheads and --schedules take no kernel, but got '%s'",
                        names[0]);
    require_page("--html", html_path, mode == TIME);
    require_page("--svg", svg_path, mode == TIME);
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
    bench_settings settings = cli_gallery_settings(names);
    settings.small |= mode == VERIFY;
    settings.seconds = parse_seconds();
    choose_peers(&settings);

    json_t *report = bench_new_report(&settings);
    return cli_gallery_finish(report, run_mode(&settings, report));
}
