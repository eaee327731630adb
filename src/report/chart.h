/* Charts as SVG that needs no stylesheet: part of a page, or a file by itself. */
#ifndef SIMT_REPORT_CHART_H
#define SIMT_REPORT_CHART_H

#include <stdbool.h>
#include <stdio.h>

typedef struct simt_series {
    const char *name;     /* For the legend, which a single series goes without. */
    const double *values; /* Not negative. NAN where there is none. */
} simt_series;

/* Horizontal bars: a group for each category, and in it a bar for each series. */
typedef struct simt_bar_chart {
    const char *title;
    const char *axis; /* What the values are. */
    const char *unit; /* Follows each value, as in "2.5x". May be NULL. */
    const char *const *categories;
    int category_count;
    const simt_series *series;
    int series_count;
    double reference; /* Where a dashed line goes, or 0. */
} simt_bar_chart;

typedef struct simt_line_chart {
    const char *title;
    const char *x_axis, *y_axis;
    const double *x; /* Ascending, and not negative. */
    int point_count;
    const simt_series *series;
    int series_count;
    double x_step;           /* Between ticks, or 0 to have one chosen. */
    double y_limit;          /* The least that the axis reaches. */
    bool stepped;            /* A value holds from just after the previous x up to its own. */
    const int *marked_point; /* The index of a point to ring, or NULL. */
} simt_line_chart;

void simt_svg_bar_chart(FILE *out, const simt_bar_chart *chart);
void simt_svg_line_chart(FILE *out, const simt_line_chart *chart);

/* For other drawings in the same style. `title` is for screen readers. */
void simt_svg_begin(FILE *out, double width, double height, const char *title);
void simt_svg_end(FILE *out);
/* `anchor` is "start", "middle" or "end"; `y` is the middle of the text. */
void simt_svg_label(FILE *out, double x, double y, const char *anchor, const char *format, ...)
    __attribute__((format(printf, 5, 6)));
/* 1, 2 or 5 times a power of ten, which divides `range` into at most 8 parts. */
double simt_tick_step(double range);

#endif
