#ifndef GALLERY_SOFTMAX_ARGUMENTS_H
#define GALLERY_SOFTMAX_ARGUMENTS_H

/* Each row of `output` is the exponential of that row of `input`, scaled to sum to 1. */
struct softmax_arguments {
    int rows, columns;
    const float *input;
    float *output;
};

#endif
