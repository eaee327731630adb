#include "report/source.h"

#include "report/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_CALL_LINES = 6 };

struct simt_source {
    char *text;
    int line_count;
    const char *lines[];
};

/* Compilers end a line at LF, at CRLF and at a lone CR. */
static char *next_line(char *line)
{
    char *end = line + strcspn(line, "\r\n");
    if (end[0] == '\r' && end[1] == '\n')
        return end + 2;
    return *end ? end + 1 : end;
}

static simt_source *split_lines(const char *bytes, size_t length)
{
    size_t mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *text = simt_utf8_copy(bytes + mark, length - mark);
    if (!text)
        return NULL;
    size_t count = 0;
    for (char *line = text; *line; line = next_line(line))
        count++;

    simt_source *source = malloc(sizeof *source + count * sizeof *source->lines);
    if (!source) {
        free(text);
        return NULL;
    }
    source->text = text;
    source->line_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        char *next = next_line(text);
        text[strcspn(text, "\r\n")] = '\0';
        source->lines[i] = text;
        text = next;
    }
    return source;
}

simt_source *simt_source_open(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > SIMT_MAX_SOURCE_BYTES)
        return NULL;
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    size_t size = (size_t)status.st_size;
    char *bytes = malloc(size + 1);
    simt_source *source = bytes ? split_lines(bytes, fread(bytes, 1, size, file)) : NULL;
    free(bytes);
    fclose(file);
    return source;
}

simt_source *simt_source_of_text(const char *text)
{
    return split_lines(text, strlen(text));
}

void simt_source_close(simt_source *source)
{
    if (source)
        free(source->text);
    free(source);
}

int simt_source_line_count(const simt_source *source)
{
    return source ? source->line_count : 0;
}

const char *simt_source_line(const simt_source *source, int line)
{
    return source && line >= 1 && line <= source->line_count ? source->lines[line - 1] : NULL;
}

int simt_source_call_start(const simt_source *source, int line)
{
    int unopened = 0;
    for (int first = line; first > line - LONGEST_CALL_LINES; first--) {
        const char *text = simt_source_line(source, first);
        if (!text)
            break;
        for (size_t i = strlen(text); i-- > 0;)
            unopened += (text[i] == ')') - (text[i] == '(' && unopened > 0);
        if (unopened == 0)
            return first;
    }
    return line;
}
