#include "spmv/arguments.h"
#include "twin.isph"

static const uniform int spmv_share = 256;

static task void spmv_task(const uniform spmv_arguments p)
{
    for (uniform int row = SHARE_BEGIN(spmv_share); row < SHARE_END(p.rows, spmv_share); row++) {
        float sum = 0.0f;
        foreach (k = p.starts[row] ... p.starts[row + 1])
            sum += p.entries[k] * p.x[p.columns[k]];
        p.y[row] = reduce_add(sum);
    }
}

TWIN(spmv, p)
{
    launch[tasks_for(p->rows, spmv_share)] spmv_task(*p);
}
