#include "../gallery.h"
#include "arguments.h"

static int count_iterations(float c_re, float c_im, int limit)
{
    float re = c_re;
    float im = c_im;
    int count = 0;
    while (count < limit && re * re + im * im <= 4) {
        float next_re = re * re - im * im + c_re;
        im = 2 * re * im + c_im;
        re = next_re;
        count++;
    }
    return count;
}

static void reference(const void *arguments)
{
    const struct mandelbrot_arguments *p = arguments;
    for (int y = 0; y < p->height; y++)
        for (int x = 0; x < p->width; x++)
            p->counts[y * p->width + x] = count_iterations(p->left + (float)x * p->step,
                                                           p->top + (float)y * p->step, p->limit);
}

static void set_up(gallery_problem *problem, bool small)
{
    struct mandelbrot_arguments p = {
        .width = small ? 105 : 1500, .limit = 256, .left = -2, .top = -1};
    p.height = p.width * 2 / 3;
    p.step = 3 / (float)p.width;
    p.counts = gallery_output(problem, p.width * p.height, SIMT_ELEMENT_INT32);
    problem->picture.width = p.width;
    problem->picture.height = p.height;
    problem->picture.white = p.limit;
    gallery_describe(problem, (double)p.width * p.height, "%d x %d", p.width, p.height);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(mandelbrot)[] = {
    {
        .name = "mandelbrot",
        .summary = "a loop that each thread leaves in its own time",
        .set_up = set_up,
        .reference = reference,
        .unit = "pixel",
        /* On the set's boundary, a fused multiply-add changes the count. */
        .outliers = 0.006,
    },
    {0},
};
