// The kernel's tile: rows in, rows out, and the only gather within the tile. A task takes a band.
#include "transpose/arguments.h"
#include "twin.isph"

static const uniform int transpose_tile = TRANSPOSE_TILE;
static const uniform int transpose_pitch = transpose_tile + 1;

static task void transpose_task(const uniform transpose_arguments p)
{
    uniform float tile[transpose_tile * transpose_pitch];
    uniform int top = taskIndex * transpose_tile;
    uniform int height = min(transpose_tile, p.height - top);
    for (uniform int left = 0; left < p.width; left += transpose_tile) {
        uniform int width = min(transpose_tile, p.width - left);
        foreach (y = 0 ... height, x = 0 ... width)
            tile[y * transpose_pitch + x] = p.input[(top + y) * p.width + left + x];
        foreach (x = 0 ... width, y = 0 ... height)
            p.output[(left + x) * p.height + top + y] = tile[y * transpose_pitch + x];
    }
}

TWIN(transpose, p)
{
    launch[tasks_for(p->height, transpose_tile)] transpose_task(*p);
}
