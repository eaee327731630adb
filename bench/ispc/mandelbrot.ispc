#include "mandelbrot/arguments.h"
#include "twin.isph"

// Lanes that have escaped may compute what they like, so only the count needs the mask.
static inline int mandelbrot_count(float c_re, float c_im, uniform int limit)
{
    float re = c_re, im = c_im;
    int count;
    for (count = 0; count < limit; count++) {
        if (re * re + im * im > 4.0f)
            break;
        float next_re = re * re - im * im + c_re;
        float next_im = 2.0f * re * im + c_im;
        unmasked {
            re = next_re;
            im = next_im;
        }
    }
    return count;
}

static task void mandelbrot_task(const uniform mandelbrot_arguments p)
{
    uniform int y = taskIndex;
    foreach (x = 0 ... p.width)
        p.counts[y * p.width + x] =
            mandelbrot_count(p.left + x * p.step, p.top + y * p.step, p.limit);
}

TWIN(mandelbrot, p)
{
    launch[p->height] mandelbrot_task(*p);
}
