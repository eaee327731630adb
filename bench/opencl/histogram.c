#include "../opencl.h"
#include "histogram/arguments.h"

GALLERY_LAUNCHER(histogram, p)
{
    opencl_clear(p->bins, HISTOGRAM_BINS * sizeof *p->bins);
    opencl_launch("histogram", SIMT_DIM(gallery_blocks(p->n, 64 * HISTOGRAM_BINS)),
                  SIMT_DIM(HISTOGRAM_BINS), "ipp", p->n, p->bytes, p->bins);
    return opencl_finish();
}
