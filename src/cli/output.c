#include "cli/output.h"

#include "report/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { REPORT_VERSION = 1, MAX_OUTPUTS = 8 };

__attribute__((format(printf, 1, 0))) static void print_error(const char *format, va_list values)
{
    fputs("simt: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

void cli_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_error(format, values);
    va_end(values);
}

void cli_usage_error(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_error(format, values);
    va_end(values);
    exit(EXIT_USAGE);
}

bool cli_is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

FILE *cli_text_stream(const char *json_path)
{
    return cli_is_standard_output(json_path) ? stderr : stdout;
}

/* Returns 0, or the errno that writing to `path` would meet. */
static int probe_writable(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode))
            return EISDIR;
        return access(path, W_OK) == 0 ? 0 : errno;
    }
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return errno == EEXIST ? 0 : errno; /* A link to a file that is yet to be made. */
    close(file);
    unlink(path);
    return 0;
}

static bool names_source_file(const char *path)
{
    static const char *const extensions[] = {".c", ".h", ".ispc", ".isph", ".cu", ".o", ".a", NULL};
    const char *dot = strrchr(path, '.');
    for (const char *const *extension = extensions; dot && *extension; extension++) {
        if (strcmp(dot, *extension) == 0)
            return true;
    }
    return false;
}

static void require_unclaimed(const char *path)
{
    static const char *claimed[MAX_OUTPUTS];
    static int count;
    for (int i = 0; i < count; i++) {
        if (strcmp(path, claimed[i]) == 0)
            cli_usage_error("two outputs would both go to '%s'", path);
    }
    if (count < MAX_OUTPUTS)
        claimed[count++] = path;
}

void cli_require_writable(const char *path)
{
    if (!path)
        return;
    if (strcmp(path, "/dev/null") != 0)
        require_unclaimed(path);
    /* An option whose value was forgotten takes the next file on the command line. */
    if (names_source_file(path))
        cli_usage_error("will not write over '%s', which is named like a source file", path);
    int error = cli_is_standard_output(path) ? 0 : probe_writable(path);
    if (error != 0)
        cli_usage_error("cannot write '%s': %s", path, strerror(error));
}

void cli_require_file(const char *option, const char *path)
{
    if (cli_is_standard_output(path))
        cli_usage_error("%s needs a file; only --json writes to standard output", option);
    cli_require_writable(path);
}

FILE *cli_report_stream(const char *json_path, const char *html_path)
{
    cli_require_writable(json_path);
    cli_require_writable(html_path);
    return cli_text_stream(cli_is_standard_output(html_path) ? html_path : json_path);
}

int cli_write_json(const char *path, json_t *report)
{
    json_t *versioned = json_pack("{s:i}", "version", REPORT_VERSION);
    bool complete = json_object_update_new(versioned, report) == 0;
    bool written = !path || simt_write_json(complete ? versioned : NULL, path);
    json_decref(versioned);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
