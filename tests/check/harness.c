#include "harness.h"

#include <simt/simt.h>
#include <simt/trace.h>

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_WRONG_RESULT = 42, TIMEOUT_SECONDS = 200, MAX_TEXT_BYTES = 1 << 16 };

void require(bool holds)
{
    if (!holds)
        _exit(EXIT_WRONG_RESULT);
}

int *device_ints(int count, int step)
{
    int *ints = simt_malloc((size_t)count * sizeof *ints);
    for (int i = 0; i < count; i++)
        ints[i] = i * step;
    return ints;
}

static void run_child(void (*program)(void), int workers, unsigned seed, const char *json_path,
                      FILE *errors)
{
    alarm(TIMEOUT_SECONDS);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(fileno(errors), STDERR_FILENO);
    setenv("SIMT_JSON", json_path, 1);
    simt_abi_attach_checker();
    require(simt_set_workers(workers) == SIMT_OK);
    require(simt_set_schedule(seed ? SIMT_SCHEDULE_RANDOM : SIMT_SCHEDULE_FIRST_COME, seed) ==
            SIMT_OK);
    /* The child of a fork reports only once it has queued work of its own. */
    simt_memset(&seed, 0, sizeof seed);
    program();
    simt_synchronize();
    exit(EXIT_SUCCESS);
}

const checked_run *run_checked(void (*program)(void), int workers, unsigned seed)
{
    static char text[MAX_TEXT_BYTES];
    static checked_run run = {.text = text};
    static json_t *report;
    char json_path[] = "/tmp/simt-check-XXXXXX";
    cr_assert_eq(close(mkstemp(json_path)), 0);
    FILE *errors = tmpfile();
    cr_assert_not_null(errors);

    pid_t child = fork();
    if (child == 0)
        run_child(program, workers, seed, json_path, errors);
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);

    rewind(errors);
    text[fread(text, 1, sizeof text - 1, errors)] = '\0';
    fclose(errors);
    json_decref(report);
    report = json_load_file(json_path, 0, NULL);
    unlink(json_path);
    cr_assert_not_null(report, "no report, status %d:\n%s", run.status, text);
    cr_assert_eq(json_integer_value(json_object_get(report, "version")), 1);
    run.findings = json_object_get(report, "findings");
    return &run;
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void expect_marked_lines(const checked_run *run, const json_t *finding)
{
    const json_t *locations = json_object_get(finding, "locations");
    for (size_t i = 0; i < json_array_size(locations); i++)
        cr_assert(strstr(text_of(json_array_get(locations, i), "source"), "/* here */"),
                  "a finding names an innocent line:\n%s", run->text);
}

static void expect_kinds(const checked_run *run, const char *expected)
{
    char kinds[512] = "";
    bool has_error = false;
    for (size_t i = 0; i < json_array_size(run->findings); i++) {
        const json_t *finding = json_array_get(run->findings, i);
        size_t length = strlen(kinds);
        if (!strstr(kinds, text_of(finding, "kind")))
            snprintf(kinds + length, sizeof kinds - length, "%s%s", length ? " " : "",
                     text_of(finding, "kind"));
        has_error |= strcmp(text_of(finding, "severity"), "error") == 0;
        cr_assert(strstr(run->text, text_of(finding, "message")), "not printed:\n%s", run->text);
        expect_marked_lines(run, finding);
    }
    cr_assert_str_eq(kinds, expected, "found \"%s\", not \"%s\":\n%s", kinds, expected, run->text);
    cr_assert_eq(run->status, has_error, "status %d:\n%s", run->status, run->text);
}

void expect_findings(void (*program)(void), const char *kinds)
{
    expect_kinds(run_checked(program, 1, 0), kinds);
    expect_kinds(run_checked(program, 1, 1), kinds);
    expect_kinds(run_checked(program, 3, 2), kinds);
}

void expect_text(void (*program)(void), ...)
{
    const checked_run *run = run_checked(program, 1, 0);
    va_list texts;
    va_start(texts, program);
    for (const char *text; (text = va_arg(texts, const char *));)
        cr_expect(strstr(run->text, text), "\"%s\" is not in:\n%s", text, run->text);
    va_end(texts);
}
