#ifndef GALLERY_NBODY_ARGUMENTS_H
#define GALLERY_NBODY_ARGUMENTS_H

/* Added to every squared distance, so that a body's pull on itself is zero and not infinite. */
#define NBODY_SOFTENING 0.01f

struct nbody_body {
    float x, y, z, mass;
};

/* The acceleration of each body under the gravity of all. */
struct nbody_arguments {
    int n;
    const struct nbody_body *bodies;
    float *ax;
    float *ay;
    float *az;
};

#endif
