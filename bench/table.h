/* A table with notes under it, which prints the same to a terminal and to a page. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include <simt/compare.h>

#include <jansson.h>
#include <stdio.h>

enum { TABLE_MAX_COLUMNS = 20 };

typedef struct table {
    json_t *rows; /* Arrays of strings. The first has the headings. */
    json_t *notes;
    bool is_text[TABLE_MAX_COLUMNS]; /* Set to the left, where numbers are set to the right. */
} table;

table table_new(void);
void table_free(table *self);

/* Columns come first, then rows of cells. A row may end early. */
void table_text_column(table *self, const char *heading);
void table_column(table *self, const char *heading);
void table_row(table *self);
__attribute__((format(printf, 2, 3))) void table_cell(table *self, const char *format, ...);
__attribute__((format(printf, 2, 3))) void table_note(table *self, const char *format, ...);

/* Cells in the usual forms. Each is empty for NAN, or for a timing with no runs. */
void table_blank(table *self);
void table_ratio(table *self, double ratio);
void table_duration(table *self, double seconds);
void table_milliseconds(table *self, simt_timing timing); /* With the spread. */

void table_print(const table *self, FILE *out);
void table_print_html(const table *self, FILE *out);

#endif
