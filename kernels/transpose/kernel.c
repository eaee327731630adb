/* Shared memory as a turntable. A plain transpose must either read or write down a column. This one
 * reads rows into a tile and writes rows out of it, and goes down columns only inside the tile.
 * One word of padding per row puts those 32 words in 32 different banks. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum { TILE = TRANSPOSE_TILE, PITCH = TILE + 1, ROWS = 8 };

static SIMT_KERNEL(transpose, (int, width), (int, height), (const float *, in), (float *, out))
{
    SHARED(float, tile, TILE *PITCH);
    int left = blockIdx.x * TILE;
    int top = blockIdx.y * TILE;
    vint tx = threadIdx.x;

    for (int pass = 0; pass < TILE; pass += ROWS) {
        vint ty = threadIdx.y + pass;
        IF ((left + tx < width) & (top + ty < height)) {
            STORE(tile, ty * PITCH + tx, LOAD(in, (top + ty) * width + left + tx));
        }
    }
    __syncthreads();
    for (int pass = 0; pass < TILE; pass += ROWS) {
        vint ty = threadIdx.y + pass;
        IF ((top + tx < height) & (left + ty < width)) {
            STORE(out, (left + ty) * height + top + tx, LOAD(tile, tx * PITCH + ty));
        }
    }
}

GALLERY_LAUNCHER(transpose, p)
{
    simt_dim grid = SIMT_DIM(gallery_blocks(p->width, TILE), gallery_blocks(p->height, TILE));
    return SIMT_LAUNCH(transpose, (grid, SIMT_DIM(TILE, ROWS)), p->width, p->height, p->input,
                       p->output);
}
