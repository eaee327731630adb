/* What happens when a block asks for too many threads or too much shared memory, and when is it
 * caught?
 *
 * To see the compiler's part, raise STATIC_BYTES above 49152. */
#include "lesson.h"

enum { STATIC_BYTES = 1024 };

static SIMT_KERNEL(count_threads, (int *, count))
{
    SHARED(int, scratch, STATIC_BYTES / sizeof(int));
    IF (threadIdx.x + threadIdx.y == 0) {
        STORE(scratch, 0, blockDim.x * blockDim.y);
        atomicAdd(count, 0, LOAD(scratch, 0));
    }
}

static void attempt(const char *what, int blocks, simt_dim block, size_t dynamic_bytes,
                    simt_status expected)
{
    int count = 0;
    simt_status launched = SIMT_LAUNCH(count_threads, (blocks, block, dynamic_bytes), &count);
    simt_status waited = simt_synchronize();
    printf("%s\n  launch: %s; wait: %s; %d threads ran\n", what, simt_status_name(launched),
           simt_status_name(waited), count);
    if (launched != SIMT_OK)
        printf("  %s\n", simt_last_error_message());
    require(launched == expected && waited == SIMT_OK, "the launch itself gives the verdict");
    require(count == (launched == SIMT_OK ? blocks * block.x * block.y : 0), "all or nothing runs");
}

int main(void)
{
    attempt("1024 threads", 1, SIMT_DIM(1024), 0, SIMT_OK);
    attempt("1025 threads", 1, SIMT_DIM(1025), 0, SIMT_ERROR_INVALID_CONFIGURATION);
    attempt("64 x 64 threads", 1, SIMT_DIM(64, 64), 0, SIMT_ERROR_INVALID_CONFIGURATION);
    attempt("No blocks", 0, SIMT_DIM(256), 0, SIMT_ERROR_INVALID_CONFIGURATION);

    size_t limit = SIMT_MAX_SHARED_BYTES;
    attempt("48 KiB of shared memory in all", 1, SIMT_DIM(256), limit - STATIC_BYTES, SIMT_OK);
    attempt("48 KiB of dynamic shared memory, forgetting the static", 1, SIMT_DIM(256), limit,
            SIMT_ERROR_INVALID_VALUE);
    check(simt_kernel_set_max_dynamic_shared_bytes(SIMT_KERNEL_HANDLE(count_threads), limit));
    attempt("The same, after opting in", 1, SIMT_DIM(256), limit, SIMT_OK);

    puts("\nEach is caught as soon as it can be known: static shared memory by the compiler, the\n"
         "rest by the launch, before any thread runs. A block cannot be split or swapped out to\n"
         "make it fit. The wait reports nothing, so check the status of every launch.");
    return 0;
}
