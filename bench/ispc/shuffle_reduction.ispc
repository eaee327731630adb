// ISPC has no atomic addition of floats, so each task leaves its sum in an array.
#include "shuffle_reduction/arguments.h"
#include "twin.isph"

static const uniform int shuffle_reduction_tasks = 512;

static task void shuffle_reduction_task(const uniform shuffle_reduction_arguments p,
                                        uniform int share, uniform float sums[])
{
    float sum = 0.0f;
    foreach (i = SHARE(p.n, share))
        sum += p.values[i];
    sums[taskIndex] = reduce_add(sum);
}

TWIN(shuffle_reduction, p)
{
    uniform float sums[shuffle_reduction_tasks];
    uniform int share = 64 * tasks_for(p->n, 64 * shuffle_reduction_tasks);
    uniform int tasks = tasks_for(p->n, share);
    launch[tasks] shuffle_reduction_task(*p, share, sums);
    sync;

    float total = 0.0f;
    foreach (i = 0 ... tasks)
        total += sums[i];
    *p->total = reduce_add(total);
}
