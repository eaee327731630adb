#include "report/timeline.h"

#include "report/chart.h"

#include <inttypes.h>
#include <math.h>

/* In pixels. */
#define WIDTH 1100
#define LEFT 80
#define RIGHT (WIDTH - 40)
#define TOP 4
#define CORE_GAP 2
#define NARROWEST_BAR 4

typedef struct simt_timeline_bar bar;

static double x_of(const simt_timeline *timeline, double time)
{
    return LEFT + (RIGHT - LEFT) * (timeline->duration > 0 ? time / timeline->duration : 0);
}

static double y_of(const simt_timeline *timeline, int row)
{
    int gaps = row / timeline->shown_slots;
    return TOP + row * timeline->row_height + gaps * CORE_GAP;
}

static double bottom_of(const simt_timeline *timeline)
{
    return y_of(timeline, timeline->shown_cores * timeline->shown_slots);
}

static void draw_cores(const simt_timeline *timeline)
{
    double height = timeline->shown_slots * timeline->row_height;
    int label_step = (int)ceil(14 / (height + CORE_GAP));
    for (int i = 0; i < timeline->shown_cores; i++) {
        double y = y_of(timeline, i * timeline->shown_slots);
        fprintf(timeline->out, "<rect x='%d' y='%.1f' width='%d' height='%.1f' fill='#eef1f5'/>\n",
                LEFT, y, RIGHT - LEFT, height);
        if (i % label_step == 0)
            simt_svg_label(timeline->out, LEFT - 8, y + height / 2, "end", "%s %d",
                           timeline->core_name, i * timeline->core_step);
    }
}

void simt_timeline_begin(simt_timeline *timeline, FILE *out)
{
    timeline->out = out;
    timeline->shown_slots = (int)fmin(timeline->slots_per_core, (double)SIMT_TIMELINE_ROWS / 4);
    int room = SIMT_TIMELINE_ROWS / timeline->shown_slots;
    timeline->core_step = (timeline->cores + room - 1) / room;
    timeline->shown_cores = (timeline->cores - 1) / timeline->core_step + 1;
    int rows = timeline->shown_cores * timeline->shown_slots;
    timeline->row_height = fmax(3, fmin(22, 120.0 / rows));
    simt_svg_begin(out, WIDTH, bottom_of(timeline) + 22, timeline->title);
    draw_cores(timeline);
}

static void flush(simt_timeline *timeline, int row)
{
    bar *pending = &timeline->pending[row];
    if (!pending->is_open)
        return;
    pending->is_open = false;
    double place = (double)pending->block / (double)timeline->blocks;
    double width = pending->right - pending->left;
    fprintf(timeline->out,
            "<rect class='block' x='%.1f' y='%.1f' width='%.1f' height='%.1f' "
            "fill='hsl(%.0f 68%% %.0f%%)'><title>block %" PRIu64,
            pending->left, y_of(timeline, row), fmax(width - 0.6, 0.6), timeline->row_height - 0.6,
            225 - 80 * place, 48 - 6 * place, pending->block);
    if (pending->count > 1)
        fprintf(timeline->out, " and %" PRIu64 " more", pending->count - 1);
    fputs("</title></rect>\n", timeline->out);
}

void simt_timeline_add(simt_timeline *timeline, int core, int slot, uint64_t block, double start,
                       double end)
{
    if (core % timeline->core_step != 0 || slot >= timeline->shown_slots)
        return;
    int row = core / timeline->core_step * timeline->shown_slots + slot;
    bar *pending = &timeline->pending[row];
    double left = x_of(timeline, start), right = x_of(timeline, end);
    if (right - pending->left > 2 * NARROWEST_BAR)
        flush(timeline, row);
    if (!pending->is_open)
        *pending = (bar){.is_open = true, .block = block, .left = left};
    pending->count++;
    pending->right = right;
    if (right - pending->left >= NARROWEST_BAR)
        flush(timeline, row);
}

void simt_timeline_end(simt_timeline *timeline, const char *unit)
{
    for (int row = 0; row < SIMT_TIMELINE_ROWS; row++)
        flush(timeline, row);
    double bottom = bottom_of(timeline);
    double step = simt_tick_step(timeline->duration);
    for (int i = 0; i * step <= timeline->duration; i++)
        simt_svg_label(timeline->out, x_of(timeline, i * step), bottom + 10, "middle", "%.10g%s",
                       i * step, unit);
    if (timeline->marker > 0)
        fprintf(timeline->out,
                "<path d='M%.1f 0V%.1f' stroke='#c2362b' stroke-width='2' "
                "stroke-dasharray='4 3'/>\n",
                x_of(timeline, timeline->marker), bottom + 2);
    simt_svg_end(timeline->out);
}
