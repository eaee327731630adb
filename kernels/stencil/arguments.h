#ifndef GALLERY_STENCIL_ARGUMENTS_H
#define GALLERY_STENCIL_ARGUMENTS_H

/* One step of heat flow: each point is blended with its six neighbours. The faces stay as they are.
 */
struct stencil_arguments {
    int nx, ny, nz;
    float own_weight, neighbour_weight;
    const float *input;
    float *output;
};

#endif
