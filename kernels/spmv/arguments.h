#ifndef GALLERY_SPMV_ARGUMENTS_H
#define GALLERY_SPMV_ARGUMENTS_H

/* y = A * x, where row r of A has the entries from starts[r] up to starts[r + 1]. */
struct spmv_arguments {
    int rows;
    const int *starts;
    const int *columns;
    const float *entries;
    const float *x;
    float *y;
};

#endif
