#ifndef GALLERY_TRANSPOSE_ARGUMENTS_H
#define GALLERY_TRANSPOSE_ARGUMENTS_H

#define TRANSPOSE_TILE 32

/* `input` has `height` rows of `width`; `output` has `width` rows of `height`. */
struct transpose_arguments {
    int width, height;
    const float *input;
    float *output;
};

#endif
