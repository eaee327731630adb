#include "binomial/arguments.h"
#include "twin.isph"

static const uniform int binomial_share = 256;

static task void binomial_task(const uniform binomial_arguments p)
{
    foreach (i = SHARE(p.n, binomial_share)) {
        float spot = p.spot[i], strike = p.strike[i], dt = p.years[i] / BINOMIAL_STEPS;
        float move = p.volatility * sqrt(dt);
        float up = exp(move);
        float down = 1.0f / up;
        float growth = exp(p.rate * dt);
        float up_weight = (growth - down) / (up - down) / growth;
        float down_weight = 1.0f / growth - up_weight;

        float values[BINOMIAL_STEPS + 1];
        for (uniform int j = 0; j <= BINOMIAL_STEPS; j++)
            values[j] = max(strike - spot * exp(move * (2 * j - BINOMIAL_STEPS)), 0.0f);
        for (uniform int level = BINOMIAL_STEPS; level > 0; level--)
            for (uniform int j = 0; j < level; j++)
                values[j] = down_weight * values[j] + up_weight * values[j + 1];
        p.put[i] = values[0];
    }
}

TWIN(binomial, p)
{
    launch[tasks_for(p->n, binomial_share)] binomial_task(*p);
}
