#include "../gallery.h"
#include "arguments.h"

#include <math.h>

static float price(const struct binomial_arguments *p, float spot, float strike, float years)
{
    float dt = years / BINOMIAL_STEPS;
    float move = p->volatility * sqrtf(dt);
    float up = expf(move);
    float growth = expf(p->rate * dt);
    float up_weight = (growth - 1 / up) / (up - 1 / up) / growth;
    float down_weight = 1 / growth - up_weight;

    float values[BINOMIAL_STEPS + 1];
    for (int j = 0; j <= BINOMIAL_STEPS; j++)
        values[j] = fmaxf(strike - spot * expf(move * (float)(2 * j - BINOMIAL_STEPS)), 0);
    for (int level = BINOMIAL_STEPS; level > 0; level--)
        for (int j = 0; j < level; j++)
            values[j] = down_weight * values[j] + up_weight * values[j + 1];
    return values[0];
}

static void reference(const void *arguments)
{
    const struct binomial_arguments *p = arguments;
    for (int i = 0; i < p->n; i++)
        p->put[i] = price(p, p->spot[i], p->strike[i], p->years[i]);
}

static void set_up(gallery_problem *problem, bool small)
{
    struct binomial_arguments p = {.n = small ? 301 : 50003, .rate = 0.02f, .volatility = 0.3f};
    p.spot = gallery_random_floats(problem, p.n, 10, 60);
    p.strike = gallery_random_floats(problem, p.n, 10, 100);
    p.years = gallery_random_floats(problem, p.n, 0.5f, 10);
    p.put = gallery_output(problem, p.n, SIMT_ELEMENT_FLOAT);
    gallery_describe(problem, p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(binomial)[] = {
    {
        .name = "binomial",
        .summary = "option prices from a tree kept in a per-thread array",
        .set_up = set_up,
        .reference = reference,
        .unit = "option",
        /* One rounding in a weight is compounded at each of the 64 levels. */
        .tolerance = {.absolute = 4e-3},
    },
    {0},
};
