#include "../native/probes.h"
#include "../opencl.h"

GALLERY_LAUNCHER(empty, p)
{
    opencl_launch("empty", SIMT_DIM(p->blocks), SIMT_DIM(p->threads), "");
    return opencl_finish();
}
