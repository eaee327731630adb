/* A per-thread array. Each thread keeps one level of its own tree and folds it back to the root.
 * Every lane uses the same index, so the array is a plain C array of lane vectors. */
#include <simt/kernel.h>

#include "../gallery.h"
#include "arguments.h"

enum { STEPS = BINOMIAL_STEPS };

static SIMT_KERNEL(binomial, (struct binomial_arguments, p))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    IF (i < p.n) {
        vfloat spot = LOAD(p.spot, i);
        vfloat strike = LOAD(p.strike, i);
        vfloat dt = LOAD(p.years, i) / (float)STEPS;

        vfloat move = p.volatility * sqrtf(dt);
        vfloat up = expf(move);
        vfloat down = 1.0f / up;
        vfloat growth = expf(p.rate * dt);
        vfloat up_weight = (growth - down) / (up - down) / growth;
        vfloat down_weight = 1.0f / growth - up_weight;

        vfloat values[STEPS + 1];
        for (int j = 0; j <= STEPS; j++)
            values[j] = fmaxf(strike - spot * expf(move * (float)(2 * j - STEPS)), 0.0f);
        for (int level = STEPS; level > 0; level--)
            for (int j = 0; j < level; j++)
                values[j] = down_weight * values[j] + up_weight * values[j + 1];
        STORE(p.put, i, values[0]);
    }
}

GALLERY_LAUNCHER(binomial, p)
{
    return SIMT_LAUNCH(binomial, (gallery_blocks(p->n, 128), 128), *p);
}
