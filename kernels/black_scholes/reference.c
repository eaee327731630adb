#include "../gallery.h"
#include "arguments.h"

#include <math.h>

static float normal_cdf(float d)
{
    float k = 1 / (1 + 0.2316419f * fabsf(d));
    float series =
        k * (0.31938153f +
             k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
    float tail = 0.39894228f * expf(-0.5f * d * d) * series;
    return d > 0 ? 1 - tail : tail;
}

static void reference(const void *arguments)
{
    const struct black_scholes_arguments *p = arguments;
    for (int i = 0; i < p->n; i++) {
        float spot = p->spot[i];
        float years = p->years[i];
        float deviation = p->volatility * sqrtf(years);
        float drift = (p->rate + 0.5f * p->volatility * p->volatility) * years;
        float d1 = (logf(spot / p->strike[i]) + drift) / deviation;
        float discounted = p->strike[i] * expf(-p->rate * years);
        p->call[i] = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - deviation);
        p->put[i] = p->call[i] - spot + discounted;
    }
}

static void set_up(gallery_problem *problem, bool small)
{
    struct black_scholes_arguments p = {
        .n = small ? 5003 : 1000003, .rate = 0.02f, .volatility = 0.3f};
    p.spot = gallery_random_floats(problem, p.n, 10, 60);
    p.strike = gallery_random_floats(problem, p.n, 10, 100);
    p.years = gallery_random_floats(problem, p.n, 0.5f, 10);
    p.call = gallery_output(problem, 2 * p.n, SIMT_ELEMENT_FLOAT);
    p.put = p.call + p.n;
    gallery_describe(problem, p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(black_scholes)[] = {
    {
        .name = "black_scholes",
        .summary = "option prices in closed form: expf, logf and sqrtf",
        .set_up = set_up,
        .reference = reference,
        .unit = "option",
        .tolerance = {.absolute = 1e-4},
    },
    {0},
};
