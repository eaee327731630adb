#include "../opencl.h"
#include "shuffle_reduction/arguments.h"

GALLERY_LAUNCHER(shuffle_reduction, p)
{
    opencl_clear(p->total, sizeof *p->total);
    opencl_launch("shuffle_reduction", SIMT_DIM(gallery_blocks(p->n, 256 * 32)), SIMT_DIM(256),
                  "ipp", p->n, p->values, p->total);
    return opencl_finish();
}
