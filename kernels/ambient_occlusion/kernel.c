/* A small ray tracer: structs of lanes, helpers that branch, and a random number generator for each
 * thread. Warps that see only sky finish at once, so the blocks differ greatly in cost. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

typedef struct vector {
    vfloat x, y, z;
} vector;

SIMT_DEVICE vfloat dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMT_DEVICE vector scaled(vector v, vfloat factor)
{
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

SIMT_DEVICE vector sum(vector a, vector b)
{
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

SIMT_DEVICE vector normalized(vector v)
{
    return scaled(v, 1.0f / sqrtf(dot(v, v)));
}

/* Between 0 and 1. */
SIMT_DEVICE vfloat next_random(vuint *state)
{
    *state = *state * 1664525U + 1013904223U;
    return to_float(to_int(*state >> 8)) * 0x1p-24f;
}

/* Returns the distance to the nearest surface along a ray, and gives the normal there. */
SIMT_DEVICE vfloat trace(SIMT_WARP, const struct ambient_sphere *spheres, vector origin,
                         vector direction, vector *normal)
{
    vfloat nearest = splat(AMBIENT_FAR);
    *normal = (vector){splat(0.0f), splat(1.0f), splat(0.0f)};
    IF (direction.y < 0.0f) {
        SET(nearest, (AMBIENT_FLOOR - origin.y) / direction.y);
    }
    for (const struct ambient_sphere *s = spheres; s < spheres + AMBIENT_SPHERES; s++) {
        vector offset = {origin.x - s->x, origin.y - s->y, origin.z - s->z};
        vfloat along = dot(offset, direction);
        vfloat discriminant = along * along - dot(offset, offset) + s->radius * s->radius;
        IF (discriminant > 0.0f) {
            vfloat distance = -along - sqrtf(discriminant);
            IF ((distance > 0.0f) & (distance < nearest)) {
                vector outward = sum(offset, scaled(direction, distance));
                SET(nearest, distance);
                SET(normal->x, outward.x / s->radius);
                SET(normal->y, outward.y / s->radius);
                SET(normal->z, outward.z / s->radius);
            }
        }
    }
    return nearest;
}

/* A point of the unit sphere, added to the normal, favours directions as a matte surface does. */
SIMT_DEVICE vector random_direction(vector normal, vuint *state)
{
    vfloat z = 1.998f * next_random(state) - 0.999f;
    vfloat angle = 6.2831853f * next_random(state);
    vfloat radius = sqrtf(0.999f - z * z);
    return normalized(sum(normal, (vector){radius * cosf(angle), radius * sinf(angle), z}));
}

static SIMT_KERNEL(ambient_occlusion, (struct ambient_occlusion_arguments, p))
{
    vint x = blockIdx.x * blockDim.x + threadIdx.x;
    vint y = blockIdx.y * blockDim.y + threadIdx.y;
    IF ((x >= p.width) | (y >= p.height)) {
        RETURN;
    }

    vint pixel = y * p.width + x;
    vector eye = {splat(0.0f), splat(0.0f), splat(0.0f)};
    vector view = normalized((vector){to_float(2 * x + 1 - p.width), to_float(p.height - 2 * y - 1),
                                      splat(-1.5f * p.height)});
    vector normal;
    vfloat distance = trace(WARP, p.spheres, eye, view, &normal);
    IF (distance >= AMBIENT_FAR) {
        STORE(p.image, pixel, 1.0f);
        RETURN;
    }

    vector point = sum(scaled(view, distance), scaled(normal, splat(AMBIENT_LIFT)));
    vuint state = to_uint(pixel) * to_uint(pixel) * 2654435761U;
    vint open = splat(0);
    for (int sample = 0; sample < p.samples; sample++) {
        vector unused;
        vector direction = random_direction(normal, &state);
        IF (trace(WARP, p.spheres, point, direction, &unused) >= AMBIENT_FAR) {
            SET(open, open + 1);
        }
    }
    STORE(p.image, pixel, to_float(open) / (float)p.samples);
}

GALLERY_LAUNCHER(ambient_occlusion, p)
{
    simt_dim grid = SIMT_DIM(gallery_blocks(p->width, 32), gallery_blocks(p->height, 4));
    return SIMT_LAUNCH(ambient_occlusion, (grid, SIMT_DIM(32, 4)), *p);
}
