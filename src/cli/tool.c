#include "cli/tool.h"

#include "cli/options.h"
#include "cli/output.h"
#include "gpu/occupancy.h"

#include <simt/gpu.h>

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#define REPORT_NAME "report.json"

static void require_profile(const tool_options *options, const char *option, const char *value)
{
    if (value && !options->profile)
        cli_usage_error("%s belongs to the profiler; add --profile", option);
}

void tool_require_valid(const tool_options *options)
{
    if (options->check && options->profile)
        cli_usage_error("give --check or --profile, not both: each needs a run of its own");
    if (options->json && !tool_macro(options))
        cli_usage_error("--json writes a tool's report; add --check or --profile");
    require_profile(options, "--html", options->html);
    require_profile(options, "--timeline", options->timeline);
    require_profile(options, "--gpu", options->gpu);
    require_profile(options, "--registers", options->registers);
    if (options->gpu && !simt_gpu_find(options->gpu)) {
        simt_explain_unknown_gpu(options->gpu);
        exit(EXIT_USAGE);
    }
    if (options->registers)
        cli_integer("--registers", options->registers, 1, SIMT_MAX_REGISTERS);
}

const char *tool_macro(const tool_options *options)
{
    if (options->check)
        return "SIMT_CHECK";
    return options->profile ? "SIMT_PROFILE" : NULL;
}

static void export_text(const char *variable, const char *text)
{
    if (text)
        setenv(variable, text, 1);
}

/* The path is made absolute, as the program may change its directory. */
static void export_path(const char *variable, const char *path)
{
    char folder[PATH_MAX], absolute[2 * PATH_MAX];
    if (path && path[0] != '/' && getcwd(folder, sizeof folder)) {
        snprintf(absolute, sizeof absolute, "%s/%s", folder, path);
        path = absolute;
    }
    export_text(variable, path);
}

void tool_export_settings(const tool_options *options, const char *scratch)
{
    char report[PATH_MAX + sizeof REPORT_NAME];
    snprintf(report, sizeof report, "%s/" REPORT_NAME, scratch);
    export_text("SIMT_JSON", options->json ? report : NULL);
    export_path("SIMT_HTML", options->html);
    export_path("SIMT_TIMELINE", options->timeline);
    export_text("SIMT_GPU", options->gpu);
    export_text("SIMT_REGISTERS", options->registers);
}

json_t *tool_read_report(const char *scratch)
{
    char path[PATH_MAX + sizeof REPORT_NAME];
    snprintf(path, sizeof path, "%s/" REPORT_NAME, scratch);
    json_t *report = json_load_file(path, 0, NULL);
    if (!report) {
        cli_error("the program left no report: it has to include <simt/kernel.h>, and to end by "
                  "calling exit or returning from main");
    }
    return report;
}
