#include "cli/bench_options.h"

#include "cli/options.h"
#include "cli/output.h"

#include <stdlib.h>
#include <string.h>

static char *isa_name;
static char *workers;
static char *json_path;
static char *picture_folder;
static int small;

struct poptOption cli_gallery_options[] = {
    CLI_ISA_OPTION(&isa_name),
    CLI_WORKERS_OPTION(&workers),
    {"small", 0, POPT_ARG_NONE, &small, 0, "use the small problems, as the tests do", NULL},
    {"png", 0, POPT_ARG_STRING, &picture_folder, 0, "save the outputs that are pictures in DIR",
     "DIR"},
    CLI_JSON_OPTION(&json_path),
    POPT_TABLEEND,
};

const char *cli_gallery_json_path(void)
{
    return json_path;
}

/* A lesson's name stands for all its rows. */
static bool answers_to(bench_item item, const char *name)
{
    return strcmp(item.row->name, name) == 0 || strcmp(item.lesson, name) == 0;
}

static bool is_named(bench_item item, const char *const *names)
{
    for (const char *const *name = names; *name; name++)
        if (answers_to(item, *name))
            return true;
    return !names[0];
}

/* Returns how many rows are named, and lists them in `items` unless that is NULL. */
static size_t find_items(const char *const *names, bench_item *items)
{
    size_t count = 0;
    for (const gallery_lesson *lesson = gallery_lessons; lesson->name; lesson++) {
        for (const gallery_row *row = lesson->rows; row->name; row++) {
            bench_item item = {lesson->name, row};
            if (!is_named(item, names))
                continue;
            if (items)
                items[count] = item;
            count++;
        }
    }
    return count;
}

static void require_known(const char *name)
{
    if (find_items((const char *[]){name, NULL}, NULL) > 0)
        return;
    cli_error("the gallery has no kernel '%s'. It has:", name);
    bench_list(stderr);
    exit(EXIT_USAGE);
}

bench_settings cli_gallery_settings(const char *const *names, const char *only_isa)
{
    if (only_isa && isa_name && strcmp(isa_name, only_isa) != 0)
        cli_usage_error("--isa is %s, but the gallery is checked and profiled only with %s",
                        isa_name, only_isa);
    for (const char *const *name = names; *name; name++)
        require_known(*name);
    cli_require_writable(json_path);
    cli_select_workers(workers);

    static bench_item *items;
    bench_settings settings = {
        .item_count = find_items(names, NULL),
        .isa = cli_select_isa(only_isa ? only_isa : isa_name),
        .small = small,
        .picture_folder = picture_folder,
        .text = cli_text_stream(json_path),
    };
    if (simt_get_device_properties(&settings.device) != SIMT_OK) {
        simt_get_last_error();
        cli_usage_error("%s", simt_last_error_message());
    }
    settings.items = items = calloc(settings.item_count + 1, sizeof *items);
    if (!items) {
        cli_error("out of memory");
        exit(EXIT_FAILURE);
    }
    find_items(names, items);
    return settings;
}

int cli_gallery_finish(json_t *report, bool succeeded)
{
    int status = cli_write_json(json_path, report);
    return succeeded ? status : EXIT_FAILURE;
}
