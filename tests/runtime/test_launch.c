#include "support.h"

#include "runtime/platform.h"

#include <simt/kernel.h>

#include <pthread.h>
#include <stdlib.h>

static SIMT_KERNEL(record_indices, (int *, out))
{
    int block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    int threads = blockDim.x * blockDim.y * blockDim.z;
    STORE(out, block * threads + warpIdx * warpSize + laneIdx,
          threadIdx.x | threadIdx.y << 10 | threadIdx.z << 20);
}

Test(launch, threads_are_numbered_as_in_cuda)
{
    static const simt_dim shapes[] = {{1, 1, 1},    {33, 1, 1},  {1024, 1, 1},
                                      {1, 1024, 1}, {16, 16, 1}, {5, 7, 3},
                                      {4, 4, 64},   {32, 3, 2},  {3, 1, 11}};
    static int out[6 * 1024 + 1];
    FOR_EACH_POOL (workers) {
        for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
            simt_dim dim = shapes[i];
            int threads = dim.x * dim.y * dim.z;
            memset(out, -1, sizeof out);
            assert_ok(SIMT_LAUNCH(record_indices, (SIMT_DIM(1, 2, 3), dim), out));
            assert_ok(simt_synchronize());
            for (int n = 0; n < 6 * threads; n++) {
                int t = n % threads;
                cr_assert_eq(out[n], t % dim.x | t / dim.x % dim.y << 10 | t / dim.x / dim.y << 20);
            }
            cr_assert_eq(out[6 * threads], -1);
        }
    }
}

Test(launch, refuses_shapes_beyond_cudas_limits)
{
    static const struct {
        simt_dim grid, block;
        const char *message;
    } cases[] = {
        {{0, 1, 1}, {128, 1, 1}, "gridDim.x is 0; it must be from 1 to 2147483647"},
        {{-5, 1, 1}, {1, 1, 1}, "gridDim.x is -5"},
        {{2147483648, 1, 1}, {1, 1, 1}, "gridDim.x is 2147483648"},
        {{1, 65536, 1}, {1, 1, 1}, "gridDim.y is 65536; it must be from 1 to 65535"},
        {{1, 1, 65536}, {1, 1, 1}, "gridDim.z is 65536"},
        {{1, 1, 1}, {1025, 1, 1}, "blockDim.x is 1025; it must be from 1 to 1024"},
        {{1, 1, 1}, {4294967297, 1, 1}, "blockDim.x is 4294967297"},
        {{1, 1, 1}, {1, 0, 1}, "blockDim.y is 0"},
        {{1, 1, 1}, {-2, -2, 1}, "blockDim.x is -2"},
        {{1, 1, 1}, {1, 1, 65}, "blockDim.z is 65; it must be from 1 to 64"},
        {{1, 1, 1}, {32, 33, 1}, "32 x 33 x 1 has 1056 threads; the limit is 1024"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int ran = 0;
        assert_fails(SIMT_LAUNCH(count_blocks, (cases[i].grid, cases[i].block), &ran),
                     SIMT_ERROR_INVALID_CONFIGURATION, cases[i].message);
        assert_contains(simt_last_error_message(), "kernel 'count_blocks'");
        assert_launches_work();
        cr_assert_eq(ran, 0);
    }
}

static SIMT_KERNEL(stop_in_second_row)
{
    ASSERT(blockIdx.y == 0 && blockIdx.x < 3);
}

Test(launch, accepts_the_largest_grid)
{
    assert_ok(simt_set_schedule(SIMT_SCHEDULE_RANDOM, 1));
    assert_ok(SIMT_LAUNCH(stop_in_second_row, (SIMT_DIM(2147483647, 65535, 65535), 1)));
    assert_fails(simt_shutdown(), SIMT_ERROR_ASSERT, "stop_in_second_row");
}

typedef struct large {
    int values[1000];
} large;

static SIMT_KERNEL(read_argument, (char, tag), (large, argument), (int *, out))
{
    STORE(out, 0, tag + argument.values[999]);
}

Test(launch, is_asynchronous_and_copies_its_arguments)
{
    FOR_EACH_POOL (workers) {
        volatile int gate = 0;
        int out = 0;
        large argument = {.values[999] = 40};
        assert_ok(SIMT_LAUNCH(wait_at, (1, 1), &gate));
        assert_ok(SIMT_LAUNCH(read_argument, (1, 1), 2, argument, &out));
        memset(&argument, 0, sizeof argument);
        pause_briefly();
        cr_assert_eq(out, 0);
        open_gate(&gate);
        assert_ok(simt_synchronize());
        cr_assert_eq(out, 42);
    }
}

static SIMT_KERNEL(step, (int *, counter), (int, expected))
{
    IF (LOAD(counter, 0) == expected) {
        STORE(counter, 0, expected + 1);
    }
}

enum { STEPS = 500, HOST_THREADS = 4 };

static void *launch_steps(void *counter)
{
    for (int i = 0; i < STEPS; i++)
        SIMT_LAUNCH(step, (1, 1), counter, i);
    simt_synchronize();
    return *(int *)counter == STEPS ? counter : NULL;
}

Test(launch, keeps_each_host_threads_order)
{
    FOR_EACH_POOL (workers) {
        pthread_t threads[HOST_THREADS];
        int counters[HOST_THREADS] = {0};
        for (int i = 0; i < HOST_THREADS; i++)
            cr_assert_eq(pthread_create(&threads[i], NULL, launch_steps, &counters[i]), 0);
        for (int i = 0; i < HOST_THREADS; i++) {
            void *result;
            pthread_join(threads[i], &result);
            cr_assert_eq(result, &counters[i]);
        }
    }
}

static void *open_later(void *gate)
{
    for (int i = 0; i < 10; i++)
        pause_briefly();
    open_gate(gate);
    return NULL;
}

Test(launch, waits_when_far_ahead_of_a_stream)
{
    enum { LAUNCHES = 20000 };
    static volatile int gate;
    int counter = 0;
    pthread_t opener;
    assert_ok(SIMT_LAUNCH(wait_at, (1, 1), &gate));
    cr_assert_eq(pthread_create(&opener, NULL, open_later, (void *)&gate), 0);
    for (int i = 0; i < LAUNCHES; i++)
        SIMT_LAUNCH(step, (1, 1), &counter, i);
    cr_assert_eq(gate, 1);
    assert_ok(simt_synchronize());
    cr_assert_eq(counter, LAUNCHES);
    pthread_join(opener, NULL);
}

static SIMT_KERNEL(count_some_blocks, (int *, count))
{
    if (blockIdx.x % 1024 == 0 && warpIdx == 31)
        __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
}

Test(launch, four_billion_threads_take_no_more_memory_than_a_thousand)
{
    int count = 0;
    assert_ok(simt_set_workers(2));
    assert_ok(SIMT_LAUNCH(count_some_blocks, (1, 1024), &count));
    assert_ok(simt_synchronize());
    size_t before = simt_platform_peak_memory_bytes();
    assert_ok(SIMT_LAUNCH(count_some_blocks, (1 << 22, 1024), &count));
    assert_ok(simt_synchronize());
    cr_assert_eq(count, 1 + (1 << 12));
    /* One byte for each block would be 4 MiB. */
    cr_assert_lt(simt_platform_peak_memory_bytes(), before + (2 << 20));
}
