/* Is a warp or a block the counterpart of an ISPC gang, and what does divergence cost?
 *
 * A gang is what shares one instruction stream and one mask. Every thread here takes one of several
 * equally long paths, so the work never changes: only which neighbours take the same path. */
#include "lesson.h"

enum { BLOCK = 1024, BLOCKS = 16, THREADS = BLOCK * BLOCKS, STEPS = 200 };

static unsigned results[THREADS];
static int company[THREADS];

/* Runs of `run` consecutive threads take the same path. */
static SIMT_KERNEL(branch, (int, paths), (int, run), (unsigned *, out), (int *, active_lanes))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    vint own_path = modulo(divide(threadIdx.x, run), paths);
    for (int path = 0; path < paths; path++) {
        IF (own_path == path) {
            STORE(out, i, churn(to_uint(i + path), STEPS));
            STORE(active_lanes, i, __builtin_popcount(__activemask()));
        }
    }
}

static double time_branch(int paths, int run)
{
    double seconds =
        BEST_SECONDS(finish(SIMT_LAUNCH(branch, (BLOCKS, BLOCK), paths, run, results, company)));
    for (int i = 0; i < THREADS; i++) {
        require(results[i] == churn_one(i + i % BLOCK / run % paths, STEPS), "the result is right");
        require(company[i] == (run == 32 ? 32 : 32 / paths), "only a warp's own lanes split it");
    }
    return seconds;
}

int main(void)
{
    /* On one worker the times compare more steadily. */
    check(simt_set_workers(1));
    double one_path = time_branch(1, 32);
    printf("%5s %28s %28s\n", "", "warps of a block disagree", "lanes of a warp disagree");
    printf("%5s %18s %9s %18s %9s\n", "paths", "active lanes", "time", "active lanes", "time");
    for (int paths = 2; paths <= 32; paths *= 2) {
        double by_warp = time_branch(paths, 32);
        printf("%5d %18d %8.1fx", paths, company[0], by_warp / one_path);
        double by_lane = time_branch(paths, 1);
        printf(" %18d %8.1fx\n", company[0], by_lane / one_path);
    }
    puts(
        "\nThe warp is the gang; a block is like an ISPC task. Warps go their own ways for the\n"
        "price of a test, but a warp runs every path that any of its lanes takes, with the others\n"
        "masked off. `simt run --profile` shows the lines where that happens.");
    return 0;
}
