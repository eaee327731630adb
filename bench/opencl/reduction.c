#include "../opencl.h"
#include "reduction/arguments.h"

GALLERY_LAUNCHER(reduction, p)
{
    opencl_clear(p->total, sizeof *p->total);
    opencl_launch("reduction", SIMT_DIM(gallery_blocks(p->n, 256 * 32)), SIMT_DIM(256), "ipp", p->n,
                  p->values, p->total);
    return opencl_finish();
}
