#ifndef GALLERY_BLACK_SCHOLES_ARGUMENTS_H
#define GALLERY_BLACK_SCHOLES_ARGUMENTS_H

/* The prices of n European options, as calls and as puts. */
struct black_scholes_arguments {
    int n;
    float rate, volatility;
    const float *spot;
    const float *strike;
    const float *years;
    float *call;
    float *put;
};

#endif
