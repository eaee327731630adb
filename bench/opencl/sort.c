#include "../opencl.h"
#include "sort/arguments.h"

GALLERY_LAUNCHER(sort, p)
{
    enum { STRETCH = 512 };
    simt_dim stretches = SIMT_DIM(gallery_blocks(p->n, STRETCH));
    simt_dim block = SIMT_DIM(STRETCH / 2);
    opencl_launch("sort_stretches", stretches, block, "ipp", p->n, p->keys, p->sorted);
    for (int run = STRETCH; run < p->n; run *= 2) {
        for (int distance = run; distance >= STRETCH; distance /= 2) {
            int pairs = gallery_blocks(p->n, 2 * distance) * distance;
            opencl_launch("sort_far", SIMT_DIM(pairs / STRETCH), SIMT_DIM(STRETCH), "ipii", p->n,
                          p->sorted, distance == run ? 2 * run - 1 : distance, distance);
        }
        opencl_launch("finish_merge", stretches, block, "ip", p->n, p->sorted);
    }
    return opencl_finish();
}
