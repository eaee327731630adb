#ifndef GALLERY_AMBIENT_OCCLUSION_ARGUMENTS_H
#define GALLERY_AMBIENT_OCCLUSION_ARGUMENTS_H

#define AMBIENT_SPHERES 3
#define AMBIENT_FLOOR (-0.5f)
#define AMBIENT_FAR 1e17f
/* Rays start this far off their surface, so as not to hit it. */
#define AMBIENT_LIFT 1e-3f

struct ambient_sphere {
    float x, y, z, radius;
};

/* Spheres on a floor, seen from the origin down -z. Each pixel is the share of `samples` random
 * rays that reach the sky from the point that it shows. */
struct ambient_occlusion_arguments {
    int width, height;
    int samples;
    struct ambient_sphere spheres[AMBIENT_SPHERES];
    float *image;
};

#endif
