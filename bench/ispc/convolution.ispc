#include "convolution/arguments.h"
#include "twin.isph"

static const uniform int convolution_share = 32768;

static inline void convolution_edge(const uniform convolution_arguments &p, uniform int begin,
                                    uniform int end)
{
    foreach (i = begin ... end) {
        float sum = 0.0f;
        for (uniform int k = 0; k < CONVOLUTION_TAPS; k++) {
            int j = i + k - CONVOLUTION_RADIUS;
            if (j >= 0 && j < p.n)
                sum += p.weights[k] * p.input[j];
        }
        p.output[i] = sum;
    }
}

static task void convolution_task(const uniform convolution_arguments p)
{
    uniform int begin = SHARE_BEGIN(convolution_share);
    uniform int end = SHARE_END(p.n, convolution_share);
    uniform int inner_begin = clamp((uniform int)CONVOLUTION_RADIUS, begin, end);
    uniform int inner_end = clamp(p.n - CONVOLUTION_RADIUS, inner_begin, end);

    convolution_edge(p, begin, inner_begin);
    foreach (i = inner_begin ... inner_end) {
        float sum = 0.0f;
        for (uniform int k = 0; k < CONVOLUTION_TAPS; k++)
            sum += p.weights[k] * p.input[i + k - CONVOLUTION_RADIUS];
        p.output[i] = sum;
    }
    convolution_edge(p, inner_end, end);
}

TWIN(convolution, p)
{
    launch[tasks_for(p->n, convolution_share)] convolution_task(*p);
}
