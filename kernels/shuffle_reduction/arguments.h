#ifndef GALLERY_SHUFFLE_REDUCTION_ARGUMENTS_H
#define GALLERY_SHUFFLE_REDUCTION_ARGUMENTS_H

/* The sum of n floats. */
struct shuffle_reduction_arguments {
    int n;
    const float *values;
    float *total;
};

#endif
