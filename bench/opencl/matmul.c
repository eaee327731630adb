#include "../opencl.h"
#include "matmul/arguments.h"

GALLERY_LAUNCHER(matmul, p)
{
    int tiles = gallery_blocks(p->n, p->tile);
    opencl_launch(p->tile == 16 ? "matmul16" : "matmul32", SIMT_DIM(tiles, tiles),
                  SIMT_DIM(p->tile, p->tile), "ippp", p->n, p->a, p->b, p->c);
    return opencl_finish();
}
