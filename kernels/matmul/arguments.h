#ifndef GALLERY_MATMUL_ARGUMENTS_H
#define GALLERY_MATMUL_ARGUMENTS_H

/* c = a * b, all n by n and stored by rows, in tiles 16 or 32 on a side. */
struct matmul_arguments {
    int n;
    int tile;
    const float *a;
    const float *b;
    float *c;
};

#endif
