/* Does launching a million threads make a million stacks?
 *
 * Every warp notes the address of a local variable, and the host counts the different ones. */
#include "lesson.h"

#include <sys/resource.h>

enum { BLOCK = 256, WARPS_PER_BLOCK = BLOCK / 32, MOST_THREADS = 1 << 20 };

static unsigned long long addresses[MOST_THREADS / 32];

static SIMT_KERNEL(note_stack, (bool, with_barrier), (unsigned long long *, out))
{
    int local;
    if (with_barrier)
        __syncthreads();
    IF (laneIdx == 0) {
        STORE(out, blockIdx.x * WARPS_PER_BLOCK + warpIdx, (uintptr_t)&local);
    }
}

/* Moves the different addresses to the front. */
static int count_stacks(int warps)
{
    int stacks = 0;
    for (int warp = 0; warp < warps; warp++) {
        int match = 0;
        while (match < stacks && addresses[match] != addresses[warp])
            match++;
        if (match == stacks)
            addresses[stacks++] = addresses[warp];
    }
    return stacks;
}

static double peak_mebibytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (double)usage.ru_maxrss / (1 << 20);
#else
    return (double)usage.ru_maxrss / (1 << 10);
#endif
}

int main(void)
{
    int workers = worker_count();
    printf("Blocks of %d threads (%d warps); workers: %d\n\n", BLOCK, WARPS_PER_BLOCK, workers);
    printf("%9s %9s %8s %7s %12s\n", "threads", "warps", "barrier", "stacks", "peak memory");
    for (int with_barrier = 0; with_barrier <= 1; with_barrier++) {
        for (int threads = 1 << 10; threads <= MOST_THREADS; threads *= 32) {
            finish(SIMT_LAUNCH(note_stack, (threads / BLOCK, BLOCK), with_barrier, addresses));
            int stacks = count_stacks(threads / 32);
            printf("%9d %9d %8s %7d %8.1f MiB\n", threads, threads / 32,
                   with_barrier ? "yes" : "no", stacks, peak_mebibytes());
            require(stacks <= workers * (with_barrier ? WARPS_PER_BLOCK : 1),
                    "only resident blocks have stacks");
            require(!with_barrier || stacks >= WARPS_PER_BLOCK, "waiting warps keep their own");
        }
    }
    puts("\nNo. A launch is a description of work, and only resident blocks have any state: here\n"
         "one on each worker, on a GPU a few on each SM. The 32 threads of a warp share a stack,\n"
         "and the next warp reuses it, unless this one has stopped at a barrier.");
    return 0;
}
