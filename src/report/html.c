#include "report/html.h"

#include "report/utf8.h"

#include <stdarg.h>
#include <string.h>

static const unsigned char page_style[] = {
#include "report/page.css.inc"
};

static const char *entity_of(char c)
{
    switch (c) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\'':
        return "&#39;";
    default:
        return NULL;
    }
}

static void write_text(FILE *out, const char *text)
{
    for (size_t left = text ? strlen(text) : 0; left > 0;) {
        size_t length = simt_utf8_length(text, left);
        const char *substitute = length ? entity_of(*text) : SIMT_REPLACEMENT_CHARACTER;
        if (substitute) {
            fputs(substitute, out);
            length = 1;
        } else {
            fwrite(text, 1, length, out);
        }
        text += length;
        left -= length;
    }
}

/* Signed and unsigned arguments of one size are passed alike, and size_t is as wide as long. */
static void write_conversion(FILE *out, const char *conversion, va_list *arguments)
{
    if (strchr(conversion, 's'))
        write_text(out, va_arg(*arguments, const char *));
    else if (strpbrk(conversion, "fg"))
        fprintf(out, conversion, va_arg(*arguments, double)); /* NOLINT(bugprone-branch-clone) */
    else if (strpbrk(conversion, "lz"))
        fprintf(out, conversion, va_arg(*arguments, long long));
    else if (strpbrk(conversion, "dux"))
        fprintf(out, conversion, va_arg(*arguments, int));
    else
        fputc('%', out);
}

void simt_html_printf(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (const char *percent; (percent = strchr(format, '%'));) {
        char conversion[16];
        int length = (int)strcspn(percent + 1, "%sduxfg") + 2;
        snprintf(conversion, sizeof conversion, "%.*s", length, percent);
        fwrite(format, 1, (size_t)(percent - format), out);
        write_conversion(out, conversion, &arguments);
        format = percent + strlen(conversion);
    }
    fputs(format, out);
    va_end(arguments);
}

void simt_html_begin(FILE *out, const char *title, const char *extra_style)
{
    simt_html_printf(out,
                     "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
                     "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
                     "<link rel='icon' href='data:,'>\n<title>%s</title>\n",
                     title);
    fprintf(out, "<style>\n%s%s</style>\n", (const char *)page_style,
            extra_style ? extra_style : "");
    simt_html_printf(out, "</head>\n<body>\n<main>\n<h1>%s</h1>\n", title);
}

void simt_html_end(FILE *out)
{
    fputs("</main>\n</body>\n</html>\n", out);
}
