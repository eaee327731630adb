#include "table.h"

#include "report/html.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

table table_new(void)
{
    return (table){.rows = json_pack("[[]]"), .notes = json_array()};
}

void table_free(table *self)
{
    json_decref(self->rows);
    json_decref(self->notes);
}

static json_t *last_row(const table *self)
{
    return json_array_get(self->rows, json_array_size(self->rows) - 1);
}

static const char *cell_at(const table *self, size_t row, size_t column)
{
    const char *text = json_string_value(json_array_get(json_array_get(self->rows, row), column));
    return text ? text : "";
}

static size_t column_count(const table *self)
{
    return json_array_size(json_array_get(self->rows, 0));
}

void table_column(table *self, const char *heading)
{
    table_cell(self, "%s", heading);
}

void table_text_column(table *self, const char *heading)
{
    self->is_text[column_count(self)] = true;
    table_column(self, heading);
}

void table_row(table *self)
{
    json_array_append_new(self->rows, json_array());
}

void table_cell(table *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    json_array_append_new(last_row(self), json_vsprintf(format, values));
    va_end(values);
}

void table_note(table *self, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    json_array_append_new(self->notes, json_vsprintf(format, values));
    va_end(values);
}

void table_blank(table *self)
{
    table_cell(self, "%s", "");
}

/* Three significant digits, and never an exponent. */
static int decimals(double value)
{
    if (value >= 100)
        return 0;
    return value >= 10 ? 1 : 2;
}

void table_ratio(table *self, double ratio)
{
    if (isnan(ratio))
        table_blank(self);
    else
        table_cell(self, "%.*fx", decimals(ratio), ratio);
}

void table_duration(table *self, double seconds)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    if (isnan(seconds)) {
        table_blank(self);
        return;
    }
    int unit = 0;
    for (; unit < 3 && seconds < 1; unit++)
        seconds *= 1000;
    table_cell(self, "%.*f %s", decimals(seconds), seconds, units[unit]);
}

void table_milliseconds(table *self, simt_timing timing)
{
    double milliseconds = timing.best * 1000;
    int digits = milliseconds < 1 ? 3 : decimals(milliseconds);
    char spread[16] = "";
    if (timing.runs > 1)
        snprintf(spread, sizeof spread, "+%.0f%%", timing.spread * 100);
    if (timing.runs == 0)
        table_blank(self);
    else
        table_cell(self, "%.*f %-4s", digits, milliseconds, spread);
}

static void print_row(const table *self, size_t row, const int *widths, FILE *out)
{
    int owed = 0; /* Spaces are printed only once something follows them. */
    for (size_t column = 0; column < column_count(self); column++) {
        const char *text = cell_at(self, row, column);
        int length = (int)strlen(text);
        int before = self->is_text[column] ? 0 : widths[column] - length;
        while (length > 0 && text[length - 1] == ' ')
            length--;
        owed += before;
        if (length > 0) {
            fprintf(out, "%*s%.*s", owed, "", length, text);
            owed = 0;
        }
        owed += widths[column] - before - length + 2;
    }
    fputc('\n', out);
}

void table_print(const table *self, FILE *out)
{
    int widths[TABLE_MAX_COLUMNS] = {0};
    for (size_t row = 0; row < json_array_size(self->rows); row++) {
        for (size_t column = 0; column < column_count(self); column++) {
            int length = (int)strlen(cell_at(self, row, column));
            widths[column] = length > widths[column] ? length : widths[column];
        }
    }
    for (size_t row = 0; row < json_array_size(self->rows); row++)
        print_row(self, row, widths, out);
    for (size_t i = 0; i < json_array_size(self->notes); i++)
        fprintf(out, "%s%s\n", i == 0 ? "\n" : "",
                json_string_value(json_array_get(self->notes, i)));
}

void table_print_html(const table *self, FILE *out)
{
    fputs("<table>\n", out);
    for (size_t row = 0; row < json_array_size(self->rows); row++) {
        const char *tag = row == 0 ? "th" : "td";
        fputs("<tr>", out);
        for (size_t column = 0; column < column_count(self); column++)
            simt_html_printf(out, "<%s class=\"%s\">%s</%s>", tag,
                             self->is_text[column] ? "text" : "number", cell_at(self, row, column),
                             tag);
        fputs("</tr>\n", out);
    }
    fputs("</table>\n<p class=\"note\">", out);
    for (size_t i = 0; i < json_array_size(self->notes); i++)
        simt_html_printf(out, "<br>%s\n", json_string_value(json_array_get(self->notes, i)));
    fputs("</p>\n", out);
}
