#include "profile/pictures.h"
#include "profile/view.h"
#include "report/chart.h"
#include "report/html.h"

#include <inttypes.h>
#include <math.h>

/* In pixels. */
#define WIDTH 1100
#define LEFT 60
#define RIGHT (WIDTH - 10)
#define TOP 6
#define LANE_HEIGHT 6
#define BOTTOM (TOP + SIMT_WARP_SIZE * LANE_HEIGHT)
#define WIDEST_STEP 48
#define LABEL_WIDTH 22

#define TOGETHER "#2563c9"
#define DIVERGED "#e8890c"
#define BARRIER "#1c2430"
#define IDLE "#e9edf2"

/* One rectangle for each run of neighbouring lanes. */
static void draw_lanes(FILE *out, uint32_t lanes, double x, double width)
{
    for (uint64_t rest = lanes; rest;) {
        int first = __builtin_ctzll(rest), count = __builtin_ctzll(~(rest >> first));
        fprintf(out, "<rect x='%.1f' y='%d' width='%.1f' height='%d'/>", x,
                TOP + first * LANE_HEIGHT, width, count * LANE_HEIGHT);
        rest &= UINT64_MAX << (first + count);
    }
}

static void draw_stretch(FILE *out, const simt_path *path, const simt_stretch *stretch, double x,
                         double width)
{
    bool is_barrier = stretch->kind == SIMT_TRACE_BARRIER && stretch->operations == 1;
    const char *colour = stretch->active == path->lanes ? TOGETHER : DIVERGED;
    int lanes = __builtin_popcount(stretch->active);
    simt_html_printf(out,
                     "<g class='stretch' data-lanes='%d' fill='%s'><title>%s:%d: %d lanes, %" PRIu64
                     " operation%s</title>",
                     lanes, is_barrier ? BARRIER : colour, stretch->site->file, stretch->site->line,
                     lanes, stretch->operations, stretch->operations == 1 ? "" : "s");
    bool has_room_for_gap = width / (double)stretch->operations > 8;
    draw_lanes(out, stretch->active, x, has_room_for_gap ? width - 1.5 : width + 0.4);
    fputs("</g>\n", out);
}

static void draw_lane_rules(FILE *out)
{
    fputs("<path stroke='white' d='", out);
    for (int lane = 1; lane < SIMT_WARP_SIZE; lane++)
        fprintf(out, "M%d %dH%d", LEFT, TOP + lane * LANE_HEIGHT, RIGHT + 1);
    fputs("'/>\n", out);
    for (int lane = 0; lane <= SIMT_WARP_SIZE; lane += 8) {
        int shown = lane < SIMT_WARP_SIZE ? lane : lane - 1;
        simt_svg_label(out, LEFT - 8, TOP + (shown + 0.5) * LANE_HEIGHT, "end", "lane %d", shown);
    }
}

void simt_draw_path(FILE *out, const simt_launch_record *launch, const simt_path *path)
{
    uint64_t operations = 0;
    for (int i = 0; i < path->count; i++)
        operations += path->stretches[i].operations;
    double step = fmin(WIDEST_STEP, (RIGHT - LEFT) / (double)operations);

    fputs("<figure class='path'>", out);
    simt_svg_begin(out, WIDTH, BOTTOM + 24, "The lanes of one warp over time");
    fputs("<g fill='" IDLE "'>", out);
    draw_lanes(out, path->lanes, LEFT, step * (double)operations);
    fputs("</g>\n", out);
    simt_svg_label(out, LEFT - 8, BOTTOM + 14, "end", "line");
    double x = LEFT, next_label = 0;
    for (int i = 0; i < path->count; i++) {
        const simt_stretch *stretch = &path->stretches[i];
        double width = step * (double)stretch->operations;
        draw_stretch(out, path, stretch, x, width);
        if (x + step / 2 >= next_label) {
            simt_svg_label(out, x + step / 2, BOTTOM + 14, "middle", "%d", stretch->site->line);
            next_label = x + step / 2 + LABEL_WIDTH * (stretch->site->line < 100 ? 1 : 1.4);
        }
        x += width;
    }
    draw_lane_rules(out);
    simt_svg_end(out);
    simt_html_printf(out,
                     "<figcaption><i style='background:" TOGETHER "'></i>together "
                     "<i style='background:" DIVERGED "'></i>diverged "
                     "<i style='background:" IDLE "'></i>idle "
                     "<i style='background:" BARRIER "'></i>barrier &ensp; "
                     "Warp %d of block %s, %s %" PRIu64 " operations from left to right. %s"
                     "</figcaption></figure>\n",
                     path->whose.warp, simt_block_phrase(launch->grid, path->whose.block).text,
                     path->is_cut ? "its first" : "all", operations,
                     path->changes ? "No warp changes its active lanes more often."
                                   : "In every warp the lanes stay together.");
}
