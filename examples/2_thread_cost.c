/* What does a CUDA thread cost beside a pthread?
 *
 * Every thread does the same tiny job: it stores its own number. */
#include "lesson.h"

#include <pthread.h>

enum { PTHREADS = 200, CUDA_THREADS = 1 << 18 };

static int numbers[CUDA_THREADS];

static void *store_number_pthread(void *element)
{
    *(int *)element = (int)((int *)element - numbers);
    return NULL;
}

static void run_pthreads(void)
{
    pthread_t threads[PTHREADS];
    for (int i = 0; i < PTHREADS; i++)
        require(pthread_create(&threads[i], NULL, store_number_pthread, &numbers[i]) == 0,
                "a pthread can be created");
    for (int i = 0; i < PTHREADS; i++)
        pthread_join(threads[i], NULL);
}

static SIMT_KERNEL(store_number, (int *, out))
{
    vint i = blockIdx.x * blockDim.x + threadIdx.x;
    STORE(out, i, i);
}

/* Verifies and clears the numbers, and prints a row. Returns nanoseconds per thread. */
static double report(const char *kind, int threads, double seconds)
{
    for (int i = 0; i < threads; i++) {
        require(numbers[i] == i, "every thread ran");
        numbers[i] = -1;
    }
    double each = seconds * 1e9 / threads;
    printf("%-32s %8d %12.1f %12.3f\n", kind, threads, seconds * 1e6, each);
    return each;
}

static double time_launch(const char *kind, int blocks, int block)
{
    return report(kind, blocks * block,
                  BEST_SECONDS(finish(SIMT_LAUNCH(store_number, (blocks, block), numbers))));
}

int main(void)
{
    printf("%-32s %8s %12s %12s\n", "", "threads", "total (us)", "each (ns)");
    double pthread =
        report("pthread_create and pthread_join", PTHREADS, BEST_SECONDS(run_pthreads()));
    time_launch("a launch of one thread", 1, 1);
    time_launch("blocks of 1 thread", CUDA_THREADS, 1);
    time_launch("blocks of 32 threads", CUDA_THREADS / 32, 32);
    double cuda = time_launch("blocks of 256 threads", CUDA_THREADS / 256, 256);
    printf(
        "\nOne pthread costs as much as %.0f CUDA threads. A pthread has a stack and an entry in\n"
        "the operating system's scheduler. A CUDA thread is one lane of a vector: what costs is\n"
        "the launch, then each block and each warp, so give them many threads to share it.\n",
        pthread / cuda);
    return 0;
}
