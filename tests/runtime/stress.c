/* Many host threads use the whole host API at once. A plain program, because Criterion cannot run
 * under the thread sanitizer. */
#include <simt/kernel.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { HOST_THREADS = 6, ROUNDS = 400, BLOCKS = 5, BLOCK = 96, COUNT = BLOCKS * BLOCK };

static simt_event *common_event;

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static void require(bool holds, const char *condition, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s is false. %s\n", line, condition, simt_last_error_message());
    abort();
}

static SIMT_KERNEL(reverse_and_add, (int *, data), (int, amount))
{
    SHARED(int, staged, BLOCK);
    int *own = data + blockIdx.x * BLOCK;
    STORE(staged, threadIdx.x, LOAD(own, threadIdx.x));
    __syncthreads();
    STORE(own, threadIdx.x, LOAD(staged, BLOCK - 1 - threadIdx.x) + amount);
}

static SIMT_KERNEL(fail_in_block, (int, bad_block))
{
    __syncthreads();
    ASSERT(blockIdx.x != bad_block || warpIdx != 1);
}

/* Whatever else a thread may do to the runtime while others use it. */
static void disturb(int round, simt_stream *stream)
{
    simt_device_properties device;
    REQUIRE(SIMT_LAUNCH(reverse_and_add, (0, BLOCK, 0, stream), NULL, 0) != SIMT_OK);
    REQUIRE(SIMT_LAUNCH(reverse_and_add, (1, BLOCK, 1 << 20, stream), NULL, 0) != SIMT_OK);
    REQUIRE(simt_get_last_error() == SIMT_ERROR_INVALID_VALUE);
    REQUIRE(simt_event_record(common_event, stream) == SIMT_OK);
    REQUIRE(simt_set_schedule(round % 3, round) == SIMT_OK);
    if (round % 16 == 0)
        REQUIRE(simt_get_device_properties(&device) == SIMT_OK);
    if (round % 101 == 0)
        REQUIRE(simt_set_workers((int[]){1, 2, 7}[round % 3]) == SIMT_OK);
    if (round % 97 == 0)
        REQUIRE(simt_shutdown() == SIMT_OK);
}

static void run_round(int round, simt_stream *first, simt_stream *second, simt_event *event)
{
    int host[COUNT];
    for (int i = 0; i < COUNT; i++)
        host[i] = i;
    int *data = simt_malloc(sizeof host);
    REQUIRE(simt_memcpy_async(data, host, sizeof host, first) == SIMT_OK);
    REQUIRE(SIMT_LAUNCH(reverse_and_add, (BLOCKS, BLOCK, 0, first), data, round) == SIMT_OK);
    REQUIRE(simt_event_record(event, first) == SIMT_OK);
    disturb(round, first);
    REQUIRE(simt_stream_wait_event(second, event) == SIMT_OK);
    REQUIRE(simt_stream_wait_event(second, common_event) == SIMT_OK);
    REQUIRE(SIMT_LAUNCH(reverse_and_add, (BLOCKS, BLOCK, 0, second), data, 1) == SIMT_OK);
    REQUIRE(simt_memcpy_async(host, data, sizeof host, second) == SIMT_OK);
    if (round % 2 == 0 || simt_stream_query(second) != SIMT_OK)
        REQUIRE(simt_stream_synchronize(second) == SIMT_OK);
    for (int i = 0; i < COUNT; i++)
        REQUIRE(host[i] == i + round + 1);
    REQUIRE(simt_free(data) == SIMT_OK);
}

static void *use_streams(void *number)
{
    int start = *(int *)number * ROUNDS;
    for (int round = start; round < start + ROUNDS; round++) {
        simt_stream *own;
        simt_event *event;
        REQUIRE(simt_stream_create(&own, round / 2 % 2) == SIMT_OK);
        REQUIRE(simt_event_create(&event) == SIMT_OK);
        run_round(round, round % 5 < 2 ? NULL : own, round % 5 > 2 ? NULL : own, event);
        REQUIRE(simt_event_record(event, own) == SIMT_OK);
        REQUIRE(simt_event_destroy(event) == SIMT_OK);
        REQUIRE(simt_stream_destroy(own) == SIMT_OK);
    }
    return NULL;
}

/* Another thread's fault or shutdown may come at any time, so either status is right. */
static void *fail_and_recover(void *number)
{
    for (int round = 0; round < 5; round++) {
        simt_status launched = SIMT_LAUNCH(fail_in_block, (20, BLOCK), *(int *)number);
        REQUIRE(launched == SIMT_OK || launched == SIMT_ERROR_ASSERT);
        simt_status ended = simt_shutdown();
        REQUIRE(ended == SIMT_OK || (ended == SIMT_ERROR_ASSERT && *simt_last_error_message()));
    }
    return NULL;
}

static void run_threads(void *(*body)(void *))
{
    pthread_t threads[HOST_THREADS];
    int numbers[HOST_THREADS];
    for (int i = 0; i < HOST_THREADS; i++) {
        numbers[i] = i;
        REQUIRE(pthread_create(&threads[i], NULL, body, &numbers[i]) == 0);
    }
    for (int i = 0; i < HOST_THREADS; i++)
        pthread_join(threads[i], NULL);
}

int main(void)
{
    REQUIRE(simt_event_create(&common_event) == SIMT_OK);
    run_threads(fail_and_recover);
    run_threads(use_streams);
    REQUIRE(simt_synchronize() == SIMT_OK);
    return 0;
}
