#include "nbody/arguments.h"
#include "twin.isph"

static const uniform int nbody_share = 64;

static task void nbody_task(const uniform nbody_arguments p)
{
    foreach (i = SHARE(p.n, nbody_share)) {
        float x = p.bodies[i].x, y = p.bodies[i].y, z = p.bodies[i].z;
        float ax = 0.0f, ay = 0.0f, az = 0.0f;
        for (uniform int j = 0; j < p.n; j++) {
            const uniform nbody_body other = p.bodies[j];
            float dx = other.x - x, dy = other.y - y, dz = other.z - z;
            float inverse = rsqrt(dx * dx + dy * dy + dz * dz + NBODY_SOFTENING);
            float pull = other.mass * inverse * inverse * inverse;
            ax += pull * dx;
            ay += pull * dy;
            az += pull * dz;
        }
        p.ax[i] = ax;
        p.ay[i] = ay;
        p.az[i] = az;
    }
}

TWIN(nbody, p)
{
    launch[tasks_for(p->n, nbody_share)] nbody_task(*p);
}
