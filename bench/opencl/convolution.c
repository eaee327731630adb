#include "../opencl.h"
#include "convolution/arguments.h"

GALLERY_LAUNCHER(convolution, p)
{
    opencl_launch("convolution", SIMT_DIM(gallery_blocks(p->n, 256)), SIMT_DIM(256), "ippp", p->n,
                  p->weights, p->input, p->output);
    return opencl_finish();
}
