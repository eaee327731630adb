#include "softmax/arguments.h"
#include "twin.isph"

static task void softmax_task(const uniform softmax_arguments p)
{
    const uniform float *uniform from = p.input + taskIndex * p.columns;
    uniform float *uniform to = p.output + taskIndex * p.columns;

    float maxima = from[0];
    foreach (i = 0 ... p.columns)
        maxima = max(maxima, from[i]);
    uniform float largest = reduce_max(maxima);

    float sums = 0.0f;
    foreach (i = 0 ... p.columns) {
        float weight = exp(from[i] - largest);
        to[i] = weight;
        sums += weight;
    }
    uniform float scale = 1.0f / reduce_add(sums);

    foreach (i = 0 ... p.columns)
        to[i] *= scale;
}

TWIN(softmax, p)
{
    launch[p->rows] softmax_task(*p);
}
