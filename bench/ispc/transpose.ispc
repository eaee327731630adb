// The kernel's tile: rows in, rows out, and the only gather within the tile. A task takes a square
// of tiles, so that two cores seldom write to one cache line.
#include "transpose/arguments.h"
#include "twin.isph"

static const uniform int transpose_tile = TRANSPOSE_TILE;
static const uniform int transpose_pitch = transpose_tile + 1;
static const uniform int transpose_square = 8 * transpose_tile;

static inline void transpose_one(const uniform transpose_arguments &p, uniform int top,
                                 uniform int left)
{
    uniform float tile[transpose_tile * transpose_pitch];
    uniform int height = min(transpose_tile, p.height - top);
    uniform int width = min(transpose_tile, p.width - left);
    foreach (y = 0 ... height, x = 0 ... width)
        tile[y * transpose_pitch + x] = p.input[(top + y) * p.width + left + x];
    foreach (x = 0 ... width, y = 0 ... height)
        p.output[(left + x) * p.height + top + y] = tile[y * transpose_pitch + x];
}

static task void transpose_task(const uniform transpose_arguments p)
{
    uniform int first_x = taskIndex0 * transpose_square, first_y = taskIndex1 * transpose_square;
    uniform int end_x = min(first_x + transpose_square, p.width);
    uniform int end_y = min(first_y + transpose_square, p.height);
    for (uniform int top = first_y; top < end_y; top += transpose_tile)
        for (uniform int left = first_x; left < end_x; left += transpose_tile)
            transpose_one(p, top, left);
}

TWIN(transpose, p)
{
    uniform int across = tasks_for(p->width, transpose_square);
    uniform int down = tasks_for(p->height, transpose_square);
    launch[across, down] transpose_task(*p);
}
