#ifndef GALLERY_MATMUL_REGISTER_ARGUMENTS_H
#define GALLERY_MATMUL_REGISTER_ARGUMENTS_H

/* c = a * b, all n by n and stored by rows. */
struct matmul_register_arguments {
    int n;
    const float *a;
    const float *b;
    float *c;
};

#endif
