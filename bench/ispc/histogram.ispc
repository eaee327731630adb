// Bins for each lane would need a gather and a scatter per byte, which lose to uniform code. Four
// tables keep a run of equal bytes from waiting on one word.
#include "histogram/arguments.h"
#include "twin.isph"

static const uniform int histogram_share = 131072;

static task void histogram_task(const uniform histogram_arguments p)
{
    uniform unsigned int tables[4][HISTOGRAM_BINS];
    memset(tables, 0, sizeof(tables));

    const uniform uint8_t *uniform byte = p.bytes + SHARE_BEGIN(histogram_share);
    const uniform uint8_t *uniform end = p.bytes + SHARE_END(p.n, histogram_share);
    for (; byte + 4 <= end; byte += 4)
        for (uniform int k = 0; k < 4; k++)
            tables[k][(uniform int)byte[k]]++;
    for (; byte < end; byte++)
        tables[0][(uniform int)*byte]++;

    for (uniform int bin = 0; bin < HISTOGRAM_BINS; bin++)
        atomic_add_global(&p.bins[bin],
                          tables[0][bin] + tables[1][bin] + tables[2][bin] + tables[3][bin]);
}

TWIN(histogram, p)
{
    foreach (bin = 0 ... HISTOGRAM_BINS)
        p->bins[bin] = 0;
    launch[tasks_for(p->n, histogram_share)] histogram_task(*p);
}
