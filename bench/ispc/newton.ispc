#include "newton/arguments.h"
#include "twin.isph"

static const uniform int newton_share = 16384;

static task void newton_task(const uniform newton_arguments p)
{
    foreach (i = SHARE(p.n, newton_share)) {
        float x = p.values[i];
        float guess = 1.0f;
        while (abs(guess * guess * x - 1.0f) > NEWTON_THRESHOLD)
            guess = (3.0f * guess - x * guess * guess * guess) * 0.5f;
        p.roots[i] = x * guess;
    }
}

TWIN(newton, p)
{
    launch[tasks_for(p->n, newton_share)] newton_task(*p);
}
