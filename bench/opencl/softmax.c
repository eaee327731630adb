#include "../opencl.h"
#include "softmax/arguments.h"

GALLERY_LAUNCHER(softmax, p)
{
    opencl_launch("softmax", SIMT_DIM(p->rows), SIMT_DIM(128), "ipp", p->columns, p->input,
                  p->output);
    return opencl_finish();
}
