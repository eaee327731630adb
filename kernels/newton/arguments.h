#ifndef GALLERY_NEWTON_ARGUMENTS_H
#define GALLERY_NEWTON_ARGUMENTS_H

#define NEWTON_THRESHOLD 1e-5f

/* Square roots of values between 0 and 3, by Newton's iteration for the reciprocal root. */
struct newton_arguments {
    int n;
    const float *values;
    float *roots;
};

#endif
