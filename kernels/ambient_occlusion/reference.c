#include "../gallery.h"
#include "arguments.h"

#include <math.h>

typedef struct vector {
    float x, y, z;
} vector;

static inline float dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* from + direction * distance */
static inline vector advance(vector from, vector direction, float distance)
{
    return (vector){from.x + direction.x * distance, from.y + direction.y * distance,
                    from.z + direction.z * distance};
}

static inline vector normalized(vector v)
{
    float scale = 1 / sqrtf(dot(v, v));
    return (vector){v.x * scale, v.y * scale, v.z * scale};
}

static inline float next_random(uint32_t *state)
{
    *state = *state * 1664525U + 1013904223U;
    return (float)(*state >> 8) * 0x1p-24f;
}

static inline float trace(const struct ambient_sphere *spheres, vector origin, vector direction,
                          vector *normal)
{
    float nearest = direction.y < 0 ? (AMBIENT_FLOOR - origin.y) / direction.y : AMBIENT_FAR;
    *normal = (vector){0, 1, 0};
    for (const struct ambient_sphere *s = spheres; s < spheres + AMBIENT_SPHERES; s++) {
        vector offset = {origin.x - s->x, origin.y - s->y, origin.z - s->z};
        float along = dot(offset, direction);
        float discriminant = along * along - dot(offset, offset) + s->radius * s->radius;
        if (discriminant <= 0)
            continue;
        float distance = -along - sqrtf(discriminant);
        if (distance > 0 && distance < nearest) {
            vector outward = advance(offset, direction, distance);
            nearest = distance;
            *normal = (vector){outward.x / s->radius, outward.y / s->radius, outward.z / s->radius};
        }
    }
    return nearest;
}

static float shade(const struct ambient_occlusion_arguments *p, int x, int y)
{
    vector eye = {0, 0, 0};
    vector view = normalized((vector){(float)(2 * x + 1 - p->width), (float)(p->height - 2 * y - 1),
                                      -1.5f * (float)p->height});
    vector normal;
    float distance = trace(p->spheres, eye, view, &normal);
    if (distance >= AMBIENT_FAR)
        return 1;

    vector point = advance(advance(eye, view, distance), normal, AMBIENT_LIFT);
    uint32_t pixel = (uint32_t)(y * p->width + x);
    uint32_t state = pixel * pixel * 2654435761U;
    int open = 0;
    for (int sample = 0; sample < p->samples; sample++) {
        float z = 1.998f * next_random(&state) - 0.999f;
        float angle = 6.2831853f * next_random(&state);
        float radius = sqrtf(0.999f - z * z);
        vector on_sphere = {radius * cosf(angle), radius * sinf(angle), z};
        vector unused;
        open += trace(p->spheres, point, normalized(advance(normal, on_sphere, 1)), &unused) >=
                AMBIENT_FAR;
    }
    return (float)open / (float)p->samples;
}

static void reference(const void *arguments)
{
    const struct ambient_occlusion_arguments *p = arguments;
    for (int y = 0; y < p->height; y++)
        for (int x = 0; x < p->width; x++)
            p->image[y * p->width + x] = shade(p, x, y);
}

static void set_up(gallery_problem *problem, bool small)
{
    struct ambient_occlusion_arguments p = {
        .width = small ? 75 : 500,
        .height = small ? 45 : 302,
        .samples = small ? 8 : 32,
        .spheres = {{-1.3f, 0, -2.8f, 0.5f}, {-0.2f, 0, -2.4f, 0.5f}, {0.8f, 0, -1.8f, 0.5f}},
    };
    p.image = gallery_output(problem, p.width * p.height, SIMT_ELEMENT_FLOAT);
    problem->picture.width = p.width;
    problem->picture.height = p.height;
    problem->picture.white = 1;
    gallery_describe(problem, (double)p.width * p.height, "%d x %d", p.width, p.height);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(ambient_occlusion)[] = {
    {
        .name = "ambient_occlusion",
        .summary = "a small ray tracer",
        .set_up = set_up,
        .reference = reference,
        .unit = "pixel",
        /* A ray that grazes a sphere hits or misses by one rounding. */
        .outliers = 0.002,
    },
    {0},
};
