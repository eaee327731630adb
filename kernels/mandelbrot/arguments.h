#ifndef GALLERY_MANDELBROT_ARGUMENTS_H
#define GALLERY_MANDELBROT_ARGUMENTS_H

/* Counts the iterations of z = z * z + c until z escapes, for the c at each pixel. */
struct mandelbrot_arguments {
    int width, height;
    int limit;
    float left, top, step;
    int *counts;
};

#endif
