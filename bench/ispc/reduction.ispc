#include "reduction/arguments.h"
#include "twin.isph"

static const uniform int reduction_share = 65536;

static task void reduction_task(const uniform reduction_arguments p)
{
    unsigned int sum = 0;
    foreach (i = SHARE(p.n, reduction_share))
        sum += p.values[i];
    atomic_add_global(p.total, (uniform unsigned int)reduce_add(sum));
}

TWIN(reduction, p)
{
    *p->total = 0;
    launch[tasks_for(p->n, reduction_share)] reduction_task(*p);
}
