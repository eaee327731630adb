#include "profile/pictures.h"
#include "profile/view.h"
#include "report/chart.h"
#include "report/html.h"

#include <math.h>

/* In pixels. */
#define WIDTH 1100
#define LEFT 60
#define CELL 32
#define SPAN (SIMT_WARP_SIZE * CELL)
#define BOX_HEIGHT 20
#define LANES_Y 4
#define TARGETS_Y 92
#define TALLEST_STACK 96

enum { MOST_SECTORS = 2 * SIMT_WARP_SIZE };

#define GOOD "#2563c9"
#define BAD "#c2362b"
#define IDLE "#e9edf2"

static double cell_middle(int cell)
{
    return LEFT + (cell + 0.5) * CELL;
}

/* A NULL colour is for a lane or bank that takes no part. */
static void draw_cell(FILE *out, int cell, int y, const char *colour)
{
    fprintf(out,
            "<rect x='%d' y='%d' width='%d' height='%d' rx='3' fill='%s'/>"
            "<text x='%.1f' y='%d' text-anchor='middle' fill='%s'>%d</text>\n",
            LEFT + cell * CELL + 1, y, CELL - 2, BOX_HEIGHT, colour ? colour : IDLE,
            cell_middle(cell), y + 14, colour ? "white" : "#5b6675", cell);
}

static void draw_link(FILE *out, int lane, double x, const char *colour)
{
    int top = LANES_Y + BOX_HEIGHT, middle = (top + TARGETS_Y) / 2;
    fprintf(out,
            "<path class='link' d='M%.1f %dC%.1f %d %.1f %d %.1f %d' fill='none' stroke='%s' "
            "stroke-width='1.5' opacity='0.6'/>\n",
            cell_middle(lane), top, cell_middle(lane), middle, x, middle, x, TARGETS_Y, colour);
}

static void begin_picture(FILE *out, double height, const char *target)
{
    simt_svg_begin(out, WIDTH, height, "The memory that each lane touches");
    simt_svg_label(out, LEFT - 8, LANES_Y + BOX_HEIGHT / 2.0, "end", "lane");
    simt_svg_label(out, LEFT - 8, TARGETS_Y + BOX_HEIGHT / 2.0, "end", "%s", target);
}

static const char *colour_of_load(int load)
{
    if (load == 0)
        return NULL;
    return load > 1 ? BAD : GOOD;
}

static void draw_banks(FILE *out, const simt_request *request)
{
    uint32_t lanes = simt_request_slowest_part(request);
    int loads[SIMT_BANKS];
    int passes = simt_request_bank_loads(request, lanes, loads);
    double word_height = fmin(10, (double)TALLEST_STACK / passes);
    int stacks_y = TARGETS_Y + BOX_HEIGHT + 4;

    begin_picture(out, stacks_y + passes * word_height + 20, "bank");
    simt_svg_label(out, LEFT - 8, stacks_y + 8, "end", "words");
    for (int lane = 0; lane < SIMT_WARP_SIZE; lane++) {
        int bank = (int)(request->addresses[lane] / SIMT_BANK_BYTES % SIMT_BANKS);
        const char *colour = lanes >> lane & 1 ? colour_of_load(loads[bank]) : NULL;
        draw_cell(out, lane, LANES_Y, colour);
        if (colour)
            draw_link(out, lane, cell_middle(bank), colour);
    }
    for (int bank = 0; bank < SIMT_BANKS; bank++) {
        draw_cell(out, bank, TARGETS_Y, colour_of_load(loads[bank]));
        for (int word = 0; word < loads[bank]; word++)
            fprintf(out,
                    "<rect class='word' x='%d' y='%.1f' width='%d' height='%.1f' fill='%s'/>\n",
                    LEFT + bank * CELL + 5, stacks_y + word * word_height, CELL - 10,
                    word_height - 1, colour_of_load(loads[bank]));
        if (loads[bank] > 1)
            simt_svg_label(out, cell_middle(bank), stacks_y + loads[bank] * word_height + 9,
                           "middle", "%d", loads[bank]);
    }
    simt_svg_end(out);
}

/* The touched sectors side by side, however far apart they lie. */
typedef struct sector_row {
    uint64_t sectors[MOST_SECTORS];
    int count;
    double width, gap;
} sector_row;

static sector_row lay_out_sectors(const simt_request *request)
{
    uint64_t addresses[SIMT_WARP_SIZE];
    int count = simt_request_distinct(request, request->active, addresses);
    sector_row row = {0};
    for (int i = 0; i < 2 * count; i++) {
        uint64_t end = i % 2 ? (uint64_t)request->bytes - 1 : 0;
        uint64_t sector = (addresses[i / 2] + end) / SIMT_SECTOR_BYTES;
        if (row.count == 0 || sector > row.sectors[row.count - 1])
            row.sectors[row.count++] = sector;
    }
    row.width = fmin(SPAN / 4.0, (double)SPAN / row.count);
    row.gap = fmin(6, row.width / 5);
    return row;
}

/* Where the start of a byte is drawn. */
static double x_of_byte(const sector_row *row, uint64_t address)
{
    int index = 0;
    while (index < row->count - 1 && row->sectors[index] < address / SIMT_SECTOR_BYTES)
        index++;
    double share = (double)(address % SIMT_SECTOR_BYTES) / (double)SIMT_SECTOR_BYTES;
    return LEFT + index * row->width + row->gap / 2 + share * (row->width - row->gap);
}

static void draw_sectors(FILE *out, const simt_sample *sample)
{
    const simt_request *request = &sample->request;
    const char *colour = sample->cost.actual > sample->cost.ideal ? BAD : GOOD;
    sector_row row = lay_out_sectors(request);
    double byte_width = (row.width - row.gap) / (double)SIMT_SECTOR_BYTES, next_label = 0;

    begin_picture(out, TARGETS_Y + BOX_HEIGHT + 22, "sector");
    for (int i = 0; i < row.count; i++) {
        double x = x_of_byte(&row, row.sectors[i] * SIMT_SECTOR_BYTES);
        fprintf(out,
                "<rect class='sector' x='%.1f' y='%d' width='%.1f' height='%d' fill='" IDLE
                "' stroke='#8b96a5'/>\n",
                x, TARGETS_Y, row.width - row.gap, BOX_HEIGHT);
        if (x >= next_label) {
            simt_svg_label(out, x, TARGETS_Y + BOX_HEIGHT + 12, "start", "+%llu",
                           (unsigned long long)(row.sectors[i] - row.sectors[0]));
            next_label = x + 9 * (2 + log10((double)(row.sectors[i] - row.sectors[0]) + 1));
        }
    }
    for (int lane = 0; lane < SIMT_WARP_SIZE; lane++) {
        bool is_active = request->active >> lane & 1;
        draw_cell(out, lane, LANES_Y, is_active ? colour : NULL);
        if (!is_active)
            continue;
        double x = x_of_byte(&row, request->addresses[lane]), width = request->bytes * byte_width;
        draw_link(out, lane, x + width / 2, colour);
        fprintf(out, "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>\n", x, TARGETS_Y,
                width > 6 ? width - 1 : width, BOX_HEIGHT, colour);
    }
    simt_svg_end(out);
}

static const char *explanation_of(const simt_request *request)
{
    if (request->space == SIMT_SPACE_GLOBAL)
        return "Each box is a 32-byte sector, and its grey bytes are moved for nothing.";
    if (request->bytes > SIMT_BANK_BYTES)
        return "A bank serves one word in a pass. Wide elements are served to part of the warp "
               "at a time, and the slowest part is drawn.";
    return "A bank serves one word in a pass.";
}

void simt_draw_request(FILE *out, const simt_launch_record *launch, const simt_sample *sample)
{
    const simt_request *request = &sample->request;
    bool is_shared = request->space == SIMT_SPACE_SHARED;
    const char *units[2][2] = {{"sectors", "sector"}, {"passes", "pass"}};
    simt_html_printf(out, "<figure class='%s'>", is_shared ? "banks" : "sectors");
    if (is_shared)
        draw_banks(out, request);
    else
        draw_sectors(out, sample);
    simt_html_printf(out,
                     "<figcaption>The %s of <code>%s</code> at line %d takes <b>%d %s</b> in warp "
                     "%d of block %s; the ideal is %d. %s</figcaption></figure>\n",
                     simt_request_verb(request), request->site->text, request->site->line,
                     sample->cost.actual, units[is_shared][sample->cost.actual == 1],
                     sample->moment.warp,
                     simt_block_phrase(launch->grid, sample->moment.block).text, sample->cost.ideal,
                     explanation_of(request));
}
