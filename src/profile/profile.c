#include "profile/profile.h"

#include "gpu/occupancy.h"
#include "profile/formats.h"
#include "report/output.h"
#include "report/start.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The program may fork, or change its environment, before it exits. */
static struct {
    pid_t process;
    simt_profile_settings settings;
} start;

static bool is_exit_report_cancelled;

static bool write_file(const simt_view *view, const char *path,
                       void (*write)(FILE *out, const simt_view *view))
{
    if (!path)
        return true;
    FILE *out = simt_output_open(path);
    if (!out)
        return false;
    write(out, view);
    return simt_output_close(out, path);
}

static bool write_json(const simt_view *view, const char *path, json_t *(*make)(const simt_view *))
{
    if (!path)
        return true;
    json_t *report = make(view);
    bool written = simt_write_json(report, path);
    json_decref(report);
    return written;
}

static bool report(const simt_profile_settings *settings, FILE *terminal)
{
    const simt_gpu *chosen = simt_gpu_find(settings->gpu);
    bool is_good = chosen || !settings->gpu;
    if (!is_good)
        simt_explain_unknown_gpu(settings->gpu);
    simt_view view = {
        .gpu = chosen ? chosen : simt_gpu_find(SIMT_DEFAULT_GPU),
        .registers = settings->registers ? settings->registers : SIMT_DEFAULT_REGISTERS,
        .source_text = settings->source_text,
    };
    /* A decimal comma would break the drawings. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(plain);
    simt_view_open(&view, simt_archive_lock());

    simt_profile_print(terminal, &view);
    is_good &= write_json(&view, settings->json, simt_profile_json);
    is_good &= write_file(&view, settings->html, simt_profile_write_page);
    is_good &= write_json(&view, settings->timeline, simt_profile_chrome_trace);

    simt_view_close(&view);
    simt_archive_unlock();
    uselocale(previous);
    if (plain)
        freelocale(plain);
    return is_good;
}

bool simt_profile_report(const simt_profile_settings *settings, FILE *terminal)
{
    simt_synchronize(); /* The report names a launch that failed. */
    simt_profile_cancel_exit_report();
    return report(settings, terminal);
}

void simt_profile_cancel_exit_report(void)
{
    is_exit_report_cancelled = true;
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static int registers_setting(void)
{
    const char *text = setting("SIMT_REGISTERS");
    if (!text)
        return 0;
    char *end;
    long registers = strtol(text, &end, 10);
    if (!*end && registers >= 1 && registers <= SIMT_MAX_REGISTERS)
        return (int)registers;
    fprintf(stderr, "simt: SIMT_REGISTERS is '%s', not a number from 1 to %d; assuming %d\n", text,
            SIMT_MAX_REGISTERS, SIMT_DEFAULT_REGISTERS);
    return 0;
}

void simt_profile_note_start(void)
{
    const char *gpu = setting("SIMT_GPU");
    start.process = getpid();
    simt_start_note_directory();
    start.settings = (simt_profile_settings){.json = simt_start_output("SIMT_JSON"),
                                             .html = simt_start_output("SIMT_HTML"),
                                             .timeline = simt_start_output("SIMT_TIMELINE"),
                                             .gpu = gpu ? strdup(gpu) : NULL,
                                             .registers = registers_setting()};
}

void simt_profile_report_at_exit(void)
{
    if (is_exit_report_cancelled || getpid() != start.process)
        return;
    report(&start.settings, stderr);
}
