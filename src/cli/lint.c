#include "cli/lint.h"

#include "cli/commands.h"
#include "cli/compiler.h"
#include "cli/locations.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/process.h"
#include "lint/hints.h"
#include "lint/libclang.h"
#include "lint/lint.h"
#include "report/finding.h"

#include <limits.h>
#include <stdlib.h>

#define NEEDS_LIBCLANG "the lint needs Clang and its libclang (Debian: clang; Homebrew: llvm)"

/* Loads the libclang of the compiler in use, or for another compiler that of `clang`. */
static bool load_parser(word_list *flags)
{
    c_compiler compiler;
    word_list query = {0};
    if (compiler_find(&compiler) && compiler.is_clang)
        words_add_all(&query, "", compiler.command.words);
    else if (process_can_run("clang"))
        words_add(&query, "clang");
    words_free(&compiler.command);
    if (query.count == 0)
        return false;

    char folder[PATH_MAX];
    words_add(&query, "-print-resource-dir");
    bool is_loaded =
        process_first_line(query.words, folder, sizeof folder) && libclang_load(folder);
    words_free(&query);
    if (is_loaded)
        words_add_all(flags, "", (const char *[]){"-resource-dir", folder, NULL});
    return is_loaded;
}

/* Returns whether every C file could be parsed. */
static bool lint_files(const char *const *files, word_list *flags, bool finds_errors,
                       json_t *findings)
{
    /* Warnings are the compiler's to give. */
    words_add_all(flags, "", (const char *[]){"-w", "-Wno-everything", NULL});
    lint_settings settings = {locations_find()->headers, flags->words, flags->count, finds_errors};
    bool are_parsed = true;
    for (; *files; files++) {
        if (program_kind_of(*files) != SOURCE_C)
            continue;
        word_list path = {0};
        words_add_path(&path, *files);
        if (!lint_file(path.words[0], &settings, findings)) {
            cli_error("%s was not linted, as Clang cannot parse it", *files);
            are_parsed = false;
        }
        words_free(&path);
    }
    return are_parsed;
}

static bool load_parser_for(const user_program *built, const char *scratch, word_list *flags)
{
    if (!load_parser(flags))
        return false;
    if (built->tool_macro)
        words_format(flags, "-D%s", built->tool_macro);
    program_add_source_flags(built, scratch, flags);
    return true;
}

void lint_explain_rejection(const user_program *rejected, const char *scratch)
{
    word_list flags = {0};
    compiler_add_own_flags(&(c_compiler){.is_clang = true}, &flags);
    words_add(&flags, "-ferror-limit=50");
    bool can_parse = load_parser_for(rejected, scratch, &flags);
    for (const char *const *file = rejected->files; can_parse && *file; file++) {
        if (program_kind_of(*file) != SOURCE_C)
            continue;
        word_list path = {0};
        words_add_path(&path, *file);
        lint_print_hints(path.words[0], flags.words, flags.count);
        words_free(&path);
    }
    words_free(&flags);
}

json_t *lint_before_run(const user_program *built, const char *scratch, bool is_check)
{
    json_t *findings = json_array();
    word_list flags = {0};
    if (load_parser_for(built, scratch, &flags))
        lint_files(built->files, &flags, is_check, findings);
    else if (is_check)
        cli_error("note: only the run is checked: " NEEDS_LIBCLANG);
    words_free(&flags);
    simt_findings_print(findings, stderr);
    return findings;
}

int lint_after_run(json_t *findings)
{
    if (json_array_size(findings) > 0)
        simt_findings_print_totals(findings, "simt lint", stderr);
    int status = simt_findings_errors(findings) ? EXIT_FAILURE : EXIT_SUCCESS;
    json_decref(findings);
    return status;
}

json_t *lint_join_report(json_t *findings, json_t *report)
{
    json_t *all = json_copy(findings);
    json_array_extend(all, json_object_get(report, "findings"));
    json_t *joined = simt_findings_report(all);
    json_decref(all);
    json_decref(report);
    return joined;
}

int command_lint(int argc, const char **argv)
{
    static char *json_path;
    static user_program linted;
    static const struct poptOption options[] = {TOOLCHAIN_OPTIONS(linted.flags),
                                                CLI_JSON_OPTION(&json_path), POPT_TABLEEND};
    static const cli_syntax syntax = {
        "FILE.c...",
        "Finds the places where C's own syntax bypasses the execution mask,\n"
        "without running anything. Fails if there are any.",
        options};
    linted.files = cli_parse(argc, argv, &syntax);
    if (!linted.files[0])
        cli_usage_error("name a file to lint, as in `simt lint saxpy.c`");
    cli_require_writable(json_path);
    for (const char *const *file = linted.files; *file; file++)
        if (program_kind_of(*file) != SOURCE_C)
            cli_usage_error("%s is not a .c file; headers are linted with the files that include "
                            "them",
                            *file);
    program_require_sources(&linted);

    word_list flags = {0};
    if (!load_parser(&flags)) {
        cli_error(NEEDS_LIBCLANG);
        return EXIT_FAILURE;
    }
    toolchain_add_kernel_flags(&flags, cli_select_isa(NULL));
    toolchain_add_user_flags(&flags, &linted.flags);
    json_t *findings = json_array();
    bool is_clean = lint_files(linted.files, &flags, true, findings);
    words_free(&flags);

    simt_findings_print(findings, stderr);
    int status = EXIT_FAILURE;
    if (is_clean) {
        simt_findings_print_totals(findings, "simt lint", stderr);
        status = cli_write_json(json_path, simt_findings_report(findings));
    }
    is_clean &= json_array_size(findings) == 0;
    json_decref(findings);
    return is_clean ? status : EXIT_FAILURE;
}
