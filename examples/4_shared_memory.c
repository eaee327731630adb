/* Who shares shared memory, and why must all warps of a block be live together?
 *
 * The first kernel shows what each warp can read. The second logs when warps start and end. */
#include "lesson.h"

enum { BLOCKS = 3, WARPS = 4, BLOCK = WARPS * 32 };

/* Each warp signs the guest book, then reads the next warp's entry. */
static SIMT_KERNEL(read_neighbour, (int *, seen))
{
    SHARED(int, guest_book, WARPS);
    IF (laneIdx == 0) {
        STORE(guest_book, warpIdx, blockIdx.x * WARPS + warpIdx);
    }
    __syncthreads();
    IF (laneIdx == 0) {
        STORE(seen, blockIdx.x * WARPS + warpIdx, LOAD(guest_book, (warpIdx + 1) % WARPS));
    }
}

typedef struct diary {
    int length;
    int entries[2 * WARPS]; /* Warp w starts: w + 1. It ends: -(w + 1). */
} diary;

SIMT_DEVICE void note(SIMT_WARP, diary *log, int entry)
{
    IF (laneIdx == 0) {
        vint position = atomicAdd(&log->length, 0, 1);
        STORE(log->entries, position, entry);
    }
}

static SIMT_KERNEL(keep_diary, (bool, with_barrier), (diary *, log))
{
    note(WARP, log, warpIdx + 1);
    if (with_barrier)
        __syncthreads();
    note(WARP, log, -(warpIdx + 1));
}

static void show_sharing(void)
{
    int seen[BLOCKS * WARPS];
    finish(SIMT_LAUNCH(read_neighbour, (BLOCKS, BLOCK), seen));
    puts("Whose entry (block.warp) each warp finds in the same SHARED array:");
    for (int block = 0; block < BLOCKS; block++) {
        printf("  block %d:", block);
        for (int warp = 0; warp < WARPS; warp++) {
            int author = seen[block * WARPS + warp];
            printf("  %d.%d", author / WARPS, author % WARPS);
            require(author == block * WARPS + (warp + 1) % WARPS, "each block has its own copy");
        }
        putchar('\n');
    }
}

/* Returns the most warps that were live at once. */
static int show_lifetimes(bool with_barrier)
{
    diary log = {0};
    finish(SIMT_LAUNCH(keep_diary, (1, BLOCK), with_barrier, &log));
    printf("  %-12s", with_barrier ? "a barrier:" : "no barrier:");
    int live = 0, most = 0;
    for (int i = 0; i < log.length; i++) {
        int entry = log.entries[i];
        printf(" %c%d", entry > 0 ? '+' : '-', (entry > 0 ? entry : -entry) - 1);
        live += entry > 0 ? 1 : -1;
        most = live > most ? live : most;
    }
    printf("   at most %d live\n", most);
    return most;
}

int main(void)
{
    show_sharing();
    puts("\nWhen the warps of one block start (+) and end (-):");
    require(show_lifetimes(false) == 1, "warps without a barrier run one after another");
    require(show_lifetimes(true) == WARPS, "a barrier keeps every warp live");
    puts("\nThe threads of one block share it, and nobody else. No warp can pass a barrier until\n"
         "the last has reached it, so all of them hold their registers at once. That is why a GPU\n"
         "places a block whole on one SM or not at all, and why blocks have a size limit.");
    return 0;
}
