#ifndef GALLERY_REDUCTION_ARGUMENTS_H
#define GALLERY_REDUCTION_ARGUMENTS_H

/* The sum of n integers, modulo 2^32. */
struct reduction_arguments {
    int n;
    const unsigned int *values;
    unsigned int *total;
};

#endif
