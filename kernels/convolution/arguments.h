#ifndef GALLERY_CONVOLUTION_ARGUMENTS_H
#define GALLERY_CONVOLUTION_ARGUMENTS_H

#define CONVOLUTION_RADIUS 8
#define CONVOLUTION_TAPS (2 * CONVOLUTION_RADIUS + 1)

/* Each output is a weighted sum of the inputs around it. Beyond its ends the input is zero. */
struct convolution_arguments {
    int n;
    const float *weights;
    const float *input;
    float *output;
};

#endif
