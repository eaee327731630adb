#include "../opencl.h"
#include "nbody/arguments.h"

GALLERY_LAUNCHER(nbody, p)
{
    opencl_launch("nbody", SIMT_DIM(gallery_blocks(p->n, 128)), SIMT_DIM(128), "ipp", p->n,
                  p->bodies, p->ax);
    return opencl_finish();
}
