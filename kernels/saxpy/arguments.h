#ifndef GALLERY_SAXPY_ARGUMENTS_H
#define GALLERY_SAXPY_ARGUMENTS_H

/* y = a * x + y */
struct saxpy_arguments {
    int n;
    float a;
    const float *x;
    float *y;
};

#endif
