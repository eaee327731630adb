#include "../opencl.h"
#include "compaction/arguments.h"

GALLERY_LAUNCHER(compaction, p)
{
    int blocks = gallery_blocks(p->n, COMPACTION_BLOCK);
    simt_dim block = SIMT_DIM(COMPACTION_BLOCK);
    opencl_launch("count", SIMT_DIM(blocks), block, "ipp", p->n, p->values, p->offsets);
    opencl_launch("offsets", SIMT_DIM(1), block, "ippi", blocks, p->offsets, p->kept,
                  (int)(p->kept_count - p->kept));
    opencl_launch("scatter", SIMT_DIM(blocks), block, "ippp", p->n, p->values, p->offsets, p->kept);
    return opencl_finish();
}
