#include "../opencl.h"
#include "transpose/arguments.h"

GALLERY_LAUNCHER(transpose, p)
{
    simt_dim grid = SIMT_DIM(gallery_blocks(p->width, TRANSPOSE_TILE),
                             gallery_blocks(p->height, TRANSPOSE_TILE));
    opencl_launch("transpose", grid, SIMT_DIM(TRANSPOSE_TILE, 8), "iipp", p->width, p->height,
                  p->input, p->output);
    return opencl_finish();
}
