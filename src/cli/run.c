#include "cli/commands.h"
#include "cli/lint.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/process.h"
#include "cli/program.h"
#include "cli/scratch.h"
#include "cli/tool.h"
#include "report/finding.h"

#include <simt/simt.h>

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    user_program program;
    tool_options tool;
    const char *const *arguments;
    char *isa, *workers, *schedule;
    char *output;
    int build_only;
} run;

static const struct poptOption tool_table[] = {
    {"check", 0, POPT_ARG_NONE, &run.tool.check, 0, "find races, bad accesses and other bugs",
     NULL},
    {"profile", 0, POPT_ARG_NONE, &run.tool.profile, 0, "count what a GPU would do, by line", NULL},
    CLI_JSON_OPTION(&run.tool.json),
    {"html", 0, POPT_ARG_STRING, &run.tool.html, 0, "write the profile as a web page", "FILE"},
    TOOL_PROFILE_OPTIONS(run.tool),
    POPT_TABLEEND,
};

static const struct poptOption build_table[] = {
    CLI_ISA_OPTION(&run.isa),
    TOOLCHAIN_OPTIONS(run.program.flags),
    {NULL, 'L', POPT_ARG_ARGV, &run.program.library_folders, 0, "look for libraries in DIR", "DIR"},
    {NULL, 'l', POPT_ARG_ARGV, &run.program.libraries, 0, "link a library", "NAME"},
    {"no-fma", 0, POPT_ARG_NONE, &run.program.without_fma, 0, "round a * b + c twice", NULL},
    {"no-optimizer", 0, POPT_ARG_NONE, &run.program.without_optimizer, 0,
     "do without the Clang plugin", NULL},
    {"ispc-target", 0, POPT_ARG_STRING, &run.program.ispc_target, 0,
     "ISPC's target (default: the natural width)", "NAME"},
    {"output", 'o', POPT_ARG_STRING, &run.output, 0, "keep the executable, as for gdb", "FILE"},
    {"build-only", 0, POPT_ARG_NONE, &run.build_only, 0, "do not run it", NULL},
    {"verbose", 'v', POPT_ARG_NONE, &run.program.verbose, 0, "show the compilers' commands", NULL},
    POPT_TABLEEND,
};

static const struct poptOption pool_table[] = {
    CLI_WORKERS_OPTION(&run.workers),
    {"schedule", 0, POPT_ARG_STRING, &run.schedule, 0, "first-come, static or random[:SEED]",
     "POLICY"},
    POPT_TABLEEND,
};

static const struct poptOption options[] = {
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)tool_table, 0, "Checking and profiling:", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)build_table, 0, "Building:", NULL},
    {NULL, 0, POPT_ARG_INCLUDE_TABLE, (void *)pool_table, 0, "Running:", NULL},
    POPT_TABLEEND,
};

static const cli_syntax syntax = {
    "FILE... [-- ARGUMENT...]",
    "Compiles .c and .ispc files for this CPU, links .o files, runs the program\n"
    "and returns its status.",
    options,
};

static void parse(int argc, const char **argv)
{
    int own = 0;
    while (own < argc && strcmp(argv[own], "--") != 0)
        own++;
    run.arguments = argv + own + (own < argc);
    run.program.files = cli_parse(own, argv, &syntax);
    run.program.isa = cli_select_isa(run.isa);
    run.program.tool_macro = tool_macro(&run.tool);
}

static void require_valid_options(void)
{
    cli_require_writable(run.tool.json);
    cli_require_file("--html", run.tool.html);
    cli_require_file("--timeline", run.tool.timeline);
    cli_require_file("--output", run.output);
    tool_require_valid(&run.tool);
    program_require_sources(&run.program);
    if (run.build_only && (run.tool.json || run.tool.html || run.tool.timeline))
        cli_usage_error("--build-only runs nothing, so there would be no report to write");
}

static void configure_pool(void)
{
    cli_select_workers(run.workers);
    if (run.schedule)
        setenv("SIMT_SCHEDULE", run.schedule, 1);
    simt_device_properties properties;
    if (simt_get_device_properties(&properties) != SIMT_OK)
        cli_usage_error("%s", simt_last_error_message());
}

static void explain_signal(int signal)
{
    if (signal == 0 || signal == SIGINT || signal == SIGPIPE)
        return;
    bool is_fault = signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE;
    cli_error("the program was ended by signal %d (%s)%s", signal, strsignal(signal),
              is_fault && !run.tool.check ? "; if a kernel did it, --check names the line" : "");
}

static int execute(const char *executable)
{
    word_list command = {0};
    words_format(&command, "%s%s", strchr(executable, '/') ? "" : "./", executable);
    words_add_all(&command, "", run.arguments);
    process_result result = process_run(command.words, fileno(cli_text_stream(run.tool.json)));
    words_free(&command);
    explain_signal(result.signal);
    return result.status;
}

static int write_report(const char *scratch, json_t *mistakes)
{
    json_t *report = tool_read_report(scratch);
    if (report && run.tool.check)
        report = lint_join_report(mistakes, report);
    return report ? cli_write_json(run.tool.json, report) : EXIT_FAILURE;
}

static int execute_and_report(const char *scratch, const char *executable, json_t *mistakes)
{
    tool_export_settings(&run.tool, scratch);
    int status = execute(executable);
    int reported = run.tool.json ? write_report(scratch, mistakes) : EXIT_SUCCESS;
    return status != 0 ? status : reported;
}

static int build_and_execute(const char *scratch, const char *executable)
{
    build_result result = program_build(&run.program, scratch, executable);
    if (result == BUILD_REJECTED)
        lint_explain_rejection(&run.program, scratch);
    if (result != BUILD_DONE)
        return EXIT_FAILURE;
    json_t *mistakes = lint_before_run(&run.program, scratch, run.tool.check);
    /* A check goes on in order to find more. Any other run would only give wrong results. */
    bool runs = !run.build_only && (run.tool.check || simt_findings_errors(mistakes) == 0);
    int status = runs ? execute_and_report(scratch, executable, mistakes) : EXIT_SUCCESS;
    int linted = lint_after_run(mistakes);
    return status != 0 ? status : linted;
}

int command_run(int argc, const char **argv)
{
    parse(argc, argv);
    require_valid_options();
    configure_pool();

    process_defer_signals();
    const char *scratch = scratch_create();
    char temporary[2 * PATH_MAX];
    const char *name = NULL;
    int length = program_stem_of(run.program.files[0], &name);
    snprintf(temporary, sizeof temporary, "%s/%.*s.out", scratch, length, name);
    int status = build_and_execute(scratch, run.output ? run.output : temporary);
    scratch_remove();
    process_deliver_signals();
    return status;
}
