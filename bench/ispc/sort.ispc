// Steps shorter than the gang happen in registers, the others between whole vectors. A task takes
// all the steps that stay within a stretch that fits the first-level cache.
#include "sort/arguments.h"
#include "twin.isph"

static const uniform int sort_stretch = 4096;

static inline int sort_meet(int key, uniform int pattern, uniform int upper)
{
    int other = shuffle(key, programIndex ^ pattern);
    return select((programIndex & upper) != 0, max(key, other), min(key, other));
}

// Takes the step for some pairs. It must be at least as long as the gang is wide.
static inline void sort_step(uniform int keys[], uniform int n, uniform int pattern,
                             uniform int upper, uniform int first_pair, uniform int pairs)
{
    uniform bool mirrored = pattern != upper;
    for (uniform int pair = first_pair; pair < first_pair + pairs; pair += programCount) {
        uniform int low = 2 * pair - (pair & (upper - 1));
        uniform int high = (low ^ pattern) & -programCount;
        if (high + programCount <= n) {
            int a = keys[low + programIndex], b = keys[high + programIndex];
            if (mirrored) {
                b = shuffle(b, programCount - 1 - programIndex);
                keys[high + programIndex] = shuffle(max(a, b), programCount - 1 - programIndex);
            } else {
                keys[high + programIndex] = max(a, b);
            }
            keys[low + programIndex] = min(a, b);
        } else if (high < n) {
            for (uniform int i = high; i < n; i++) {
                uniform int a = keys[i ^ pattern], b = keys[i];
                keys[i ^ pattern] = min(a, b);
                keys[i] = max(a, b);
            }
        }
    }
}

static inline void sort_finish_merge(uniform int keys[], uniform int longest)
{
    for (uniform int distance = longest; distance >= programCount; distance /= 2)
        sort_step(keys, sort_stretch, distance, distance, 0, sort_stretch / 2);
    foreach (i = 0 ... sort_stretch) {
        int key = keys[i];
#pragma unroll
        for (uniform int distance = programCount / 2; distance > 0; distance /= 2)
            key = sort_meet(key, distance, distance);
        keys[i] = key;
    }
}

static inline void sort_from_scratch(uniform int keys[])
{
    foreach (i = 0 ... sort_stretch) {
        int key = keys[i];
#pragma unroll
        for (uniform int run = 1; run < programCount; run *= 2) {
            key = sort_meet(key, 2 * run - 1, run);
#pragma unroll
            for (uniform int distance = run / 2; distance > 0; distance /= 2)
                key = sort_meet(key, distance, distance);
        }
        keys[i] = key;
    }
    for (uniform int run = programCount; run < sort_stretch; run *= 2) {
        sort_step(keys, sort_stretch, 2 * run - 1, run, 0, sort_stretch / 2);
        sort_finish_merge(keys, run / 2);
    }
}

static task void sort_near(const uniform sort_arguments p, uniform bool from_scratch)
{
    uniform int keys[sort_stretch];
    uniform int first = SHARE_BEGIN(sort_stretch);
    uniform int count = min(sort_stretch, p.n - first);
    memcpy(keys, from_scratch ? (void *uniform)&p.keys[first] : (void *uniform)&p.sorted[first],
           count * sizeof(uniform int));
    foreach (i = count ... sort_stretch)
        keys[i] = 0x7fffffff;
    unmasked {
        if (from_scratch)
            sort_from_scratch(keys);
        else
            sort_finish_merge(keys, sort_stretch / 2);
    }
    memcpy(&p.sorted[first], keys, count * sizeof(uniform int));
}

static task void sort_far(const uniform sort_arguments p, uniform int pattern, uniform int upper)
{
    unmasked {
        sort_step(p.sorted, p.n, pattern, upper, SHARE_BEGIN(sort_stretch), sort_stretch);
    }
}

TWIN(sort, p)
{
    uniform int stretches = tasks_for(p->n, sort_stretch);
    launch[stretches] sort_near(*p, true);
    for (uniform int run = sort_stretch; run < p->n; run *= 2) {
        for (uniform int distance = run; distance >= sort_stretch; distance /= 2) {
            uniform int pattern = distance == run ? 2 * run - 1 : distance;
            uniform int pairs = tasks_for(p->n, 2 * distance) * distance;
            sync;
            launch[pairs / sort_stretch] sort_far(*p, pattern, distance);
        }
        sync;
        launch[stretches] sort_near(*p, false);
    }
}
