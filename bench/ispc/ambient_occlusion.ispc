#include "ambient_occlusion/arguments.h"
#include "twin.isph"

typedef float<3> ambient_vector;

static inline float ambient_dot(ambient_vector a, ambient_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ambient_vector ambient_normalized(ambient_vector v)
{
    return v * (1.0f / sqrt(ambient_dot(v, v)));
}

static inline float ambient_random(unsigned int &state)
{
    state = state * 1664525u + 1013904223u;
    return (int)(state >> 8) * (1.0f / 16777216.0f);
}

static inline float ambient_trace(const uniform ambient_sphere spheres[], ambient_vector origin,
                                  ambient_vector direction, ambient_vector &normal)
{
    float nearest = AMBIENT_FAR;
    normal.x = normal.z = 0.0f;
    normal.y = 1.0f;
    if (direction.y < 0.0f)
        nearest = (AMBIENT_FLOOR - origin.y) / direction.y;
    for (uniform int i = 0; i < AMBIENT_SPHERES; i++) {
        const uniform ambient_sphere s = spheres[i];
        ambient_vector offset = {origin.x - s.x, origin.y - s.y, origin.z - s.z};
        float along = ambient_dot(offset, direction);
        float discriminant = along * along - ambient_dot(offset, offset) + s.radius * s.radius;
        if (discriminant > 0.0f) {
            float distance = -along - sqrt(discriminant);
            if (distance > 0.0f && distance < nearest) {
                nearest = distance;
                normal = (offset + direction * distance) / s.radius;
            }
        }
    }
    return nearest;
}

static inline float ambient_open_share(const uniform ambient_occlusion_arguments &p,
                                       ambient_vector point, ambient_vector normal,
                                       unsigned int pixel)
{
    unsigned int state = pixel * pixel * 2654435761u;
    int open = 0;
    for (uniform int sample = 0; sample < p.samples; sample++) {
        float z = 1.998f * ambient_random(state) - 0.999f;
        float sine, cosine;
        sincos(6.2831853f * ambient_random(state), &sine, &cosine);
        float radius = sqrt(0.999f - z * z);
        ambient_vector on_sphere = {radius * cosine, radius * sine, z};
        ambient_vector direction = ambient_normalized(normal + on_sphere), unused;
        if (ambient_trace(p.spheres, point, direction, unused) >= AMBIENT_FAR)
            open++;
    }
    return (float)open / p.samples;
}

static task void ambient_occlusion_task(const uniform ambient_occlusion_arguments p)
{
    uniform int y = taskIndex;
    foreach (x = 0 ... p.width) {
        ambient_vector eye = {0.0f, 0.0f, 0.0f}, normal;
        ambient_vector view = {2 * x + 1 - p.width, p.height - 2 * y - 1, -1.5f * p.height};
        view = ambient_normalized(view);
        float distance = ambient_trace(p.spheres, eye, view, normal);
        float shade = 1.0f;
        cif (distance < AMBIENT_FAR) {
            ambient_vector point = view * distance + normal * AMBIENT_LIFT;
            shade = ambient_open_share(p, point, normal, y * p.width + x);
        }
        p.image[y * p.width + x] = shade;
    }
}

TWIN(ambient_occlusion, p)
{
    launch[p->height] ambient_occlusion_task(*p);
}
