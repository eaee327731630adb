/* Arithmetic and nothing else: no barrier, no divergence, and a logarithm, a square root and three
 * exponentials per option. A helper that touches neither memory nor the mask is a plain function.
 */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

/* Abramowitz and Stegun's polynomial for the cumulative normal distribution. */
SIMT_DEVICE vfloat normal_cdf(vfloat d)
{
    vfloat k = 1.0f / (1.0f + 0.2316419f * fabsf(d));
    vfloat series =
        k * (0.31938153f +
             k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
    vfloat tail = 0.39894228f * expf(-0.5f * d * d) * series;
    return select(d > 0.0f, 1.0f - tail, tail);
}

static SIMT_KERNEL(black_scholes, (struct black_scholes_arguments, p))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    IF (i < p.n) {
        vfloat spot = LOAD(p.spot, i);
        vfloat strike = LOAD(p.strike, i);
        vfloat years = LOAD(p.years, i);

        vfloat deviation = p.volatility * sqrtf(years);
        vfloat drift = (p.rate + 0.5f * p.volatility * p.volatility) * years;
        vfloat d1 = (logf(spot / strike) + drift) / deviation;
        vfloat discounted = strike * expf(-p.rate * years);
        vfloat call = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - deviation);

        STORE(p.call, i, call);
        STORE(p.put, i, call - spot + discounted);
    }
}

GALLERY_LAUNCHER(black_scholes, p)
{
    return SIMT_LAUNCH(black_scholes, (gallery_blocks(p->n, 256), 256), *p);
}
