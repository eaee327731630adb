#include "../opencl.h"
#include "matmul_register/arguments.h"

GALLERY_LAUNCHER(matmul_register, p)
{
    simt_dim grid = SIMT_DIM(gallery_blocks(p->n, 64), gallery_blocks(p->n, 32));
    opencl_launch("matmul_register", grid, SIMT_DIM(32, 8), "ippp", p->n, p->a, p->b, p->c);
    return opencl_finish();
}
