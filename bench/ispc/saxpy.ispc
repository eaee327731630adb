#include "saxpy/arguments.h"
#include "twin.isph"

static const uniform int saxpy_share = 65536;

static task void saxpy_task(const uniform saxpy_arguments p)
{
    foreach (i = SHARE(p.n, saxpy_share))
        p.y[i] = p.a * p.x[i] + p.y[i];
}

TWIN(saxpy, p)
{
    launch[tasks_for(p->n, saxpy_share)] saxpy_task(*p);
}
