/* Does my kernel give ISPC's answer, and is it as fast?
 *
 *     simt run examples/compare/main.c examples/compare/twin.ispc */
#include <simt/compare.h>
#include <simt/kernel.h>

#include "twin_ispc.h" /* ISPC writes it from twin.ispc. */

#include <stdio.h>

enum { N = 1000000 };

static float x[N];
static float by_simt[N];
static float by_ispc[N];

/* Takes log(1 + x) up to seven times. */
static SIMT_KERNEL(soften, (int, n), (const float *, in), (float *, out))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    IF (i < n) {
        vfloat value = LOAD(in, i);
        FOR (vint steps = i & 7, steps > 0, steps -= 1) {
            SET(value, logf(1.0f + value));
        }
        STORE(out, i, value);
    }
}

static void run_simt(void *out)
{
    SIMT_LAUNCH(soften, ((N + 255) / 256, 256), N, x, out);
}

static void run_ispc(void *out)
{
    soften_in_ispc(N, x, out);
}

static int fail(void)
{
    fprintf(stderr, "%s\n", simt_last_error_message());
    return 1;
}

int main(void)
{
    for (int i = 0; i < N; i++)
        x[i] = 1 + i * 0.001f;

    /* A time means nothing until the answers agree. */
    run_simt(by_simt);
    run_ispc(by_ispc);
    simt_tolerance tolerance = {.ulps = 32};
    simt_difference difference;
    if (simt_synchronize() != SIMT_OK ||
        simt_compare_buffers(by_simt, by_ispc, N, SIMT_ELEMENT_FLOAT, tolerance, &difference) !=
            SIMT_OK)
        return fail();
    if (difference.beyond_tolerance > 0) {
        size_t first = difference.first_differing;
        printf("%zu results are too far apart. The first to differ is [%zu]: %.9g and %.9g.\n",
               difference.beyond_tolerance, first, by_simt[first], by_ispc[first]);
        return 1;
    }
    printf("The results agree. %zu of %d differ, by at most %llu ULPs.\n", difference.differing, N,
           (unsigned long long)difference.largest_ulps);

    simt_contender contenders[] = {{.run = run_simt, .context = by_simt},
                                   {.run = run_ispc, .context = by_ispc}};
    simt_timing timings[2];
    if (simt_time_contenders(contenders, 2, 0.25, timings) != SIMT_OK)
        return fail();
    printf("simt takes %.2f ms and ISPC %.2f ms, so simt is %.2f times as fast as ISPC.\n",
           1000 * timings[0].best, 1000 * timings[1].best, timings[1].best / timings[0].best);
    return 0;
}
