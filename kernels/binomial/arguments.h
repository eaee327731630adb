#ifndef GALLERY_BINOMIAL_ARGUMENTS_H
#define GALLERY_BINOMIAL_ARGUMENTS_H

#define BINOMIAL_STEPS 64

/* The prices of n European puts, each from a tree of BINOMIAL_STEPS moves up or down. */
struct binomial_arguments {
    int n;
    float rate, volatility;
    const float *spot;
    const float *strike;
    const float *years;
    float *put;
};

#endif
