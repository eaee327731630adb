#include "../gallery.h"
#include "arguments.h"

#include <math.h>

static void reference(const void *arguments)
{
    const struct nbody_arguments *p = arguments;
    for (int i = 0; i < p->n; i++) {
        struct nbody_body own = p->bodies[i];
        float ax = 0;
        float ay = 0;
        float az = 0;
        for (const struct nbody_body *other = p->bodies; other < p->bodies + p->n; other++) {
            float dx = other->x - own.x;
            float dy = other->y - own.y;
            float dz = other->z - own.z;
            float inverse = 1 / sqrtf(dx * dx + dy * dy + dz * dz + NBODY_SOFTENING);
            float pull = other->mass * inverse * inverse * inverse;
            ax += pull * dx;
            ay += pull * dy;
            az += pull * dz;
        }
        p->ax[i] = ax;
        p->ay[i] = ay;
        p->az[i] = az;
    }
}

static void set_up(gallery_problem *problem, bool small)
{
    struct nbody_arguments p = {.n = small ? 301 : 5003};
    p.bodies = (const struct nbody_body *)gallery_random_floats(problem, 4 * p.n, 1, 9);
    p.ax = gallery_output(problem, 3 * p.n, SIMT_ELEMENT_FLOAT);
    p.ay = p.ax + p.n;
    p.az = p.ay + p.n;
    gallery_describe(problem, (double)p.n * p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(nbody)[] = {
    {
        .name = "nbody",
        .summary = "gravity between all pairs, through tiles of an array of structs",
        .set_up = set_up,
        .reference = reference,
        .unit = "pair",
        .tolerance = {.absolute = 4e-3},
        .has_barriers = true,
        .ispc_method = "reads the other bodies in place, with no shared tile",
    },
    {0},
};
