#include "black_scholes/arguments.h"
#include "twin.isph"

static const uniform int black_scholes_share = 8192;

static inline float black_scholes_cdf(float d)
{
    float k = 1.0f / (1.0f + 0.2316419f * abs(d));
    float series = -1.821255978f + k * 1.330274429f;
    series = k * (0.31938153f + k * (-0.356563782f + k * (1.781477937f + k * series)));
    float tail = 0.39894228f * exp(-0.5f * d * d) * series;
    return select(d > 0.0f, 1.0f - tail, tail);
}

static task void black_scholes_task(const uniform black_scholes_arguments p)
{
    foreach (i = SHARE(p.n, black_scholes_share)) {
        float spot = p.spot[i], strike = p.strike[i], years = p.years[i];
        float deviation = p.volatility * sqrt(years);
        float drift = (p.rate + 0.5f * p.volatility * p.volatility) * years;
        float d1 = (log(spot / strike) + drift) / deviation;
        float discounted = strike * exp(-p.rate * years);
        float call = spot * black_scholes_cdf(d1) - discounted * black_scholes_cdf(d1 - deviation);
        p.call[i] = call;
        p.put[i] = call - spot + discounted;
    }
}

TWIN(black_scholes, p)
{
    launch[tasks_for(p->n, black_scholes_share)] black_scholes_task(*p);
}
