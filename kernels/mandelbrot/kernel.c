/* Divergence. Each thread leaves the loop in its own time, and the warp goes on until its last lane
 * has left. Variables that outlive a masked region change through SET. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

static SIMT_KERNEL(mandelbrot, (int, width), (int, height), (int, limit), (float, left),
                   (float, top), (float, step), (int *, counts))
{
    vint x = blockIdx.x * blockDim.x + threadIdx.x;
    vint y = blockIdx.y * blockDim.y + threadIdx.y;
    IF ((x >= width) | (y >= height)) {
        RETURN;
    }

    vfloat c_re = left + to_float(x) * step;
    vfloat c_im = top + to_float(y) * step;
    vfloat re = c_re;
    vfloat im = c_im;
    vint count = splat(0);
    WHILE (count < limit) {
        IF (re * re + im * im > 4.0f) {
            BREAK;
        }
        vfloat next_re = re * re - im * im + c_re;
        SET(im, 2.0f * re * im + c_im);
        SET(re, next_re);
        SET(count, count + 1);
    }
    STORE(counts, y * width + x, count);
}

GALLERY_LAUNCHER(mandelbrot, p)
{
    simt_dim grid = SIMT_DIM(gallery_blocks(p->width, 32), gallery_blocks(p->height, 8));
    return SIMT_LAUNCH(mandelbrot, (grid, SIMT_DIM(32, 8)), p->width, p->height, p->limit, p->left,
                       p->top, p->step, p->counts);
}
