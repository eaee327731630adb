#include "report/chart.h"

#include "report/html.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

/* In pixels. */
#define WIDTH 760
#define CHARACTER_WIDTH 8
#define BAR_HEIGHT 15
#define GROUP_GAP 10
#define PLOT_HEIGHT 240

/* Maps values to positions in the picture. */
typedef struct axis {
    double high, step;
    double from, to;
} axis;

void simt_svg_begin(FILE *out, double width, double height, const char *title)
{
    simt_html_printf(out,
                     "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
                     "viewBox='0 0 %.0f %.0f' role='img' aria-label='%s' fill='#1c2430' "
                     "font-family='system-ui, sans-serif' font-size='12'>\n"
                     "<rect width='100%%' height='100%%' fill='white'/>\n",
                     width, height, width, height, title);
}

void simt_svg_end(FILE *out)
{
    fputs("</svg>\n", out);
}

void simt_svg_label(FILE *out, double x, double y, const char *anchor, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    simt_html_printf(out, "<text x='%.1f' y='%.1f' dy='0.35em' text-anchor='%s'>%s</text>\n", x, y,
                     anchor, text);
}

static const char *series_colour(int series)
{
    static const char *const colours[] = {"#2563c9", "#e8890c", "#1a9663",
                                          "#8b96a5", "#8a56c9", "#c2362b"};
    return colours[(size_t)series % (sizeof colours / sizeof *colours)];
}

double simt_tick_step(double range)
{
    if (!(range > 0))
        return 1;
    double power = pow(10, floor(log10(range / 8)));
    double least = range / 8 / power;
    return power * (least <= 1 ? 1 : least <= 2 ? 2 : least <= 5 ? 5 : 10);
}

static axis fit_axis(const simt_series *series, int series_count, int value_count, double include)
{
    double high = include;
    for (int s = 0; s < series_count; s++) {
        for (int i = 0; i < value_count; i++) {
            double value = series[s].values[i];
            if (isfinite(value))
                high = fmax(high, value);
        }
    }
    if (!(high > 0))
        high = 1;
    double step = simt_tick_step(high);
    return (axis){.high = ceil(high / step) * step, .step = step};
}

static double position(const axis *along, double value)
{
    return along->from + value / along->high * (along->to - along->from);
}

/* NAN past the last. */
static double tick(const axis *along, int number)
{
    double value = number * along->step;
    return value <= along->high * 1.0001 ? value : (double)NAN;
}

static void draw_rule(FILE *out, double x1, double y1, double x2, double y2, bool dashed)
{
    fprintf(out, "<path d='M%.1f %.1fL%.1f %.1f' %s/>\n", x1, y1, x2, y2,
            dashed ? "stroke='#1c2430' stroke-dasharray='4 3'" : "stroke='#e4e8ee'");
}

static void draw_x_axis(FILE *out, const axis *x, double top, double bottom, const char *name)
{
    for (int i = 0; !isnan(tick(x, i)); i++) {
        double at = position(x, tick(x, i));
        draw_rule(out, at, top, at, bottom, false);
        simt_svg_label(out, at, bottom + 12, "middle", "%g", tick(x, i));
    }
    simt_svg_label(out, (x->from + x->to) / 2, bottom + 32, "middle", "%s", name);
}

static double heading_height(int series_count)
{
    return series_count > 1 ? 62 : 40;
}

static void draw_heading(FILE *out, const char *title, const simt_series *series, int count)
{
    simt_html_printf(out, "<text x='12' y='22' font-size='15' font-weight='600'>%s</text>\n",
                     title);
    double x = 12;
    for (int s = 0; count > 1 && s < count; s++) {
        fprintf(out, "<rect x='%.1f' y='37' width='12' height='12' rx='2' fill='%s'/>\n", x,
                series_colour(s));
        simt_svg_label(out, x + 17, 43, "start", "%s", series[s].name);
        x += 30 + CHARACTER_WIDTH * (double)strlen(series[s].name);
    }
}

static void draw_bar(FILE *out, const simt_bar_chart *chart, const axis *x, int series,
                     double value, double y)
{
    if (!isfinite(value))
        return;
    double end = position(x, value);
    fprintf(out, "<rect x='%.1f' y='%.1f' width='%.1f' height='%d' rx='2' fill='%s'/>\n", x->from,
            y, end - x->from, BAR_HEIGHT - 2, series_colour(series));
    int decimals = value >= 100 ? 0 : value >= 10 ? 1 : 2;
    simt_svg_label(out, end + 5, y + BAR_HEIGHT / 2.0 - 1, "start", "%.*f%s", decimals, value,
                   chart->unit ? chart->unit : "");
}

void simt_svg_bar_chart(FILE *out, const simt_bar_chart *chart)
{
    axis x = fit_axis(chart->series, chart->series_count, chart->category_count, chart->reference);
    for (int c = 0; c < chart->category_count; c++)
        x.from = fmax(x.from, 24 + CHARACTER_WIDTH * (double)strlen(chart->categories[c]));
    x.from = fmin(x.from, WIDTH / 2.0);
    x.to = WIDTH - 70;
    double group_height = chart->series_count * BAR_HEIGHT + GROUP_GAP;
    double top = heading_height(chart->series_count);
    double bottom = top + chart->category_count * group_height;

    simt_svg_begin(out, WIDTH, bottom + 46, chart->title);
    draw_heading(out, chart->title, chart->series, chart->series_count);
    draw_x_axis(out, &x, top, bottom, chart->axis);
    if (chart->reference > 0) {
        double at = position(&x, chart->reference);
        draw_rule(out, at, top, at, bottom, true);
    }
    for (int c = 0; c < chart->category_count; c++) {
        double y = top + c * group_height;
        simt_svg_label(out, x.from - 8, y + group_height / 2, "end", "%s", chart->categories[c]);
        for (int s = 0; s < chart->series_count; s++)
            draw_bar(out, chart, &x, s, chart->series[s].values[c],
                     y + GROUP_GAP / 2.0 + s * BAR_HEIGHT);
    }
    simt_svg_end(out);
}

static void draw_series(FILE *out, const simt_line_chart *chart, const axis *x, const axis *y,
                        int series)
{
    const double *values = chart->series[series].values;
    const char *colour = series_colour(series);
    fprintf(out, "<path fill='none' stroke='%s' stroke-width='2.5' stroke-linejoin='round' d='",
            colour);
    for (int i = 0; i < chart->point_count; i++) {
        if (!isfinite(values[i]))
            continue;
        double at_x = position(x, chart->x[i]);
        double at_y = position(y, values[i]);
        bool continues = i > 0 && isfinite(values[i - 1]);
        if (continues && chart->stepped)
            fprintf(out, "V%.1fH%.1f", at_y, at_x);
        else
            fprintf(out, "%c%.1f %.1f", continues ? 'L' : 'M', at_x, at_y);
    }
    fputs("'/>\n", out);
    const int *mark = chart->marked_point;
    if (mark && isfinite(values[*mark]))
        fprintf(out,
                "<circle cx='%.1f' cy='%.1f' r='5' fill='white' stroke='%s' stroke-width='2.5'/>\n",
                position(x, chart->x[*mark]), position(y, values[*mark]), colour);
}

void simt_svg_line_chart(FILE *out, const simt_line_chart *chart)
{
    axis x = fit_axis(&(simt_series){.values = chart->x}, 1, chart->point_count, 0);
    if (chart->x_step > 0 && chart->point_count > 0) {
        x.step = chart->x_step;
        x.high = fmax(1, ceil(chart->x[chart->point_count - 1] / x.step)) * x.step;
    }
    x.from = 70;
    x.to = WIDTH - 30;
    axis y = fit_axis(chart->series, chart->series_count, chart->point_count, chart->y_limit);
    y.to = heading_height(chart->series_count) + 6;
    y.from = y.to + PLOT_HEIGHT;

    simt_svg_begin(out, WIDTH, y.from + 46, chart->title);
    draw_heading(out, chart->title, chart->series, chart->series_count);
    draw_x_axis(out, &x, y.to, y.from, chart->x_axis);
    for (int i = 0; !isnan(tick(&y, i)); i++) {
        double at = position(&y, tick(&y, i));
        draw_rule(out, x.from, at, x.to, at, false);
        simt_svg_label(out, x.from - 8, at, "end", "%g", tick(&y, i));
    }
    fputs("<g transform='rotate(-90)'>", out);
    simt_svg_label(out, -(y.from + y.to) / 2, 18, "middle", "%s", chart->y_axis);
    fputs("</g>\n", out);
    for (int s = 0; s < chart->series_count; s++)
        draw_series(out, chart, &x, &y, s);
    simt_svg_end(out);
}
