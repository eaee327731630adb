/* How does shared memory per block trade against resident blocks?
 *
 * For GPUs this is arithmetic on their limits. For this CPU it is counted in a running kernel. */
#include "lesson.h"

#include <simt/gpu.h>

enum { BLOCK = 128, REGISTERS = 32, BLOCKS = 256, STEPS = 4000 };

typedef struct census {
    int resident, most;
    unsigned results[BLOCKS];
} census;

static SIMT_KERNEL(count_resident, (census *, blocks))
{
    IF (threadIdx.x == 0) {
        vint resident = atomicAdd(&blocks->resident, 0, 1) + 1;
        atomicMax(&blocks->most, 0, resident);
        STORE(blocks->results, blockIdx.x, churn(to_uint(resident), STEPS));
        atomicSub(&blocks->resident, 0, 1);
    }
}

static int resident_here(size_t shared_bytes)
{
    census blocks = {0};
    finish(SIMT_LAUNCH(count_resident, (BLOCKS, BLOCK, shared_bytes), &blocks));
    require(blocks.most >= 1 && blocks.most <= worker_count(), "a worker holds one block");
    return blocks.most;
}

static void print_cell(const simt_gpu *gpu, size_t shared_bytes)
{
    simt_block_needs needs = {
        .threads = BLOCK, .registers = REGISTERS, .shared_bytes = shared_bytes};
    simt_occupancy occupancy = simt_gpu_occupancy(gpu, needs);
    require(occupancy.active_blocks * shared_bytes <= (size_t)gpu->shared_per_sm,
            "resident blocks fit in the SM's shared memory");
    bool by_shared = occupancy.blocks_by[SIMT_RESOURCE_SHARED] == occupancy.active_blocks;
    printf(" %4d%c%4.0f%%", occupancy.active_blocks, by_shared ? '*' : ' ', occupancy.percent);
}

int main(void)
{
    /* A made-up core, small enough to work out by hand. */
    simt_gpu toy = *simt_gpu_find("GTX 1080");
    toy.name = "toy";
    toy.max_threads_per_sm = 384;
    toy.shared_per_sm = toy.shared_per_block = toy.shared_per_block_opt_in = 1536;
    toy.shared_granularity = 1;

    const simt_gpu *gpus[] = {&toy, simt_gpu_find("GTX 1080"), simt_gpu_find("RTX 3090"),
                              simt_gpu_find("H100")};
    enum { GPUS = 4, SIZES = 9 };
    const size_t sizes[SIZES] = {0, 520, 1536, 4096, 8192, 16384, 24576, 32768, 49152};

    printf(
        "Resident blocks of %d threads on one SM, and occupancy. *: shared memory is the limit.\n"
        "The toy core has room for 384 threads and 1536 bytes.\n\n%7s",
        BLOCK, "bytes");
    for (int g = 0; g < GPUS; g++)
        printf(" %10s", gpus[g]->name);
    printf(" %18s\n", "this CPU, in all");
    for (int s = 0; s < SIZES; s++) {
        printf("%7zu", sizes[s]);
        for (int g = 0; g < GPUS; g++)
            print_cell(gpus[g], sizes[s]);
        printf(" %18d\n", resident_here(sizes[s]));
    }
    puts(
        "\nShared memory is free until it becomes an SM's scarcest resource. From there on, twice\n"
        "as much leaves half the blocks, and fewer warps to run while others wait for memory. A\n"
        "worker holds one block whatever its size, so timings here do not show that cost: ask\n"
        "`simt occupancy`.");
    return 0;
}
