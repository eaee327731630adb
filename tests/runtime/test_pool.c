#define _GNU_SOURCE

#include "support.h"

#include "runtime/platform.h"

#include <simt/kernel.h>

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>

static simt_device_properties properties(void)
{
    simt_device_properties device;
    assert_ok(simt_get_device_properties(&device));
    return device;
}

static void set_variable(const char *name, const char *value)
{
    setenv(name, value, true);
    assert_ok(simt_shutdown());
}

Test(pool, properties_are_cudas_limits)
{
    simt_device_properties device = properties();
    cr_assert(device.name[0] && device.memory_bytes > 0);
    cr_assert(device.warp_size == 32 && device.max_block_threads == 1024);
    cr_assert(device.max_block_dim.y == 1024 && device.max_block_dim.z == 64);
    cr_assert(device.max_grid_dim.x == 2147483647 && device.max_grid_dim.z == 65535);
    cr_assert(device.max_shared_bytes == 49152 && device.max_shared_bytes_opt_in == 232448);
    assert_status(simt_get_device_properties(NULL), SIMT_ERROR_INVALID_VALUE);
}

Test(pool, the_program_overrides_the_environment)
{
    set_variable("SIMT_WORKERS", "5");
    cr_assert_eq(properties().workers, 5);
    assert_ok(simt_set_workers(3));
    assert_ok(simt_shutdown());
    cr_assert_eq(properties().workers, 3);
    assert_ok(simt_set_workers(0));
    cr_assert_eq(properties().workers, 5);
    set_variable("SIMT_WORKERS", "");
    cr_assert_eq(properties().workers, simt_platform_usable_cores());
    assert_fails(simt_set_workers(1025), SIMT_ERROR_INVALID_VALUE, "from 1 to 1024");
}

Test(pool, stack_sizes_take_a_suffix)
{
    set_variable("SIMT_STACK_SIZE", "65536");
    cr_assert_eq(properties().warp_stack_bytes, 65536);
    assert_launches_work();
    set_variable("SIMT_STACK_SIZE", "100k");
    cr_assert_eq(properties().warp_stack_bytes, 102400);
    set_variable("SIMT_STACK_SIZE", "1G");
    cr_assert_eq(properties().warp_stack_bytes, 1 << 30);
}

Test(pool, bad_variables_are_named_with_their_values)
{
    static const char *const cases[][2] = {
        {"SIMT_WORKERS", "0"},
        {"SIMT_WORKERS", "-2"},
        {"SIMT_WORKERS", "1025"},
        {"SIMT_WORKERS", "2x"},
        {"SIMT_WORKERS", "18446744073709551617"},
        {"SIMT_STACK_SIZE", "63K"},
        {"SIMT_STACK_SIZE", "2G"},
        {"SIMT_STACK_SIZE", "8Mx"},
        {"SIMT_STACK_SIZE", "17179869185G"},
        {"SIMT_SCHEDULE", "fastest"},
        {"SIMT_SCHEDULE", "random:"},
        {"SIMT_SCHEDULE", "random:1x"},
        {"SIMT_SCHEDULE", "static:1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int ran = 0;
        set_variable(cases[i][0], cases[i][1]);
        assert_fails(SIMT_LAUNCH(write_one, (1, 1), &ran), SIMT_ERROR_INITIALIZATION, cases[i][0]);
        assert_fails(simt_get_device_properties(&(simt_device_properties){0}),
                     SIMT_ERROR_INITIALIZATION, cases[i][1]);
        unsetenv(cases[i][0]);
        assert_launches_work();
        cr_assert_eq(ran, 0);
    }
}

#ifdef __linux__
Test(pool, its_size_follows_the_affinity_mask)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);
    set_variable("SIMT_WORKERS", "");
    cr_assert_eq(properties().workers, 1);
}

/* The blocks wait for each other, so that each has its own worker. */
static SIMT_KERNEL(note_cores, (int *, arrived), (cpu_set_t *, cores))
{
    sched_getaffinity(0, sizeof *cores, &cores[blockIdx.x]);
    atomicAdd(arrived, 0, 1);
    WHILE (atomicAdd(arrived, 0, 0) < gridDim.x) {
    }
}

Test(pool, workers_keep_to_their_own_cores_only_when_all_are_needed)
{
    static cpu_set_t cores[1024];
    cpu_set_t allowed, used;
    sched_getaffinity(0, sizeof allowed, &allowed);
    int workers = CPU_COUNT(&allowed);
    assert_ok(simt_set_workers(workers));
    int arrived[2] = {0};
    assert_ok(SIMT_LAUNCH(note_cores, (workers, 1), &arrived[0], cores));
    assert_ok(simt_synchronize());
    CPU_ZERO(&used);
    for (int i = 0; i < workers; i++) {
        cr_assert_eq(CPU_COUNT(&cores[i]), 1);
        CPU_OR(&used, &used, &cores[i]);
    }
    cr_assert(CPU_EQUAL(&used, &allowed));

    assert_ok(SIMT_LAUNCH(note_cores, (1, 1), &arrived[1], cores));
    assert_ok(simt_synchronize());
    cr_assert(CPU_EQUAL(&cores[0], &allowed));
}
#endif

Test(pool, idle_workers_sleep)
{
    assert_ok(simt_set_workers(7));
    assert_launches_work();
    pause_briefly();
    /* Spinning workers would use all of some period, however busy the machine. */
    clock_t least = CLOCKS_PER_SEC;
    for (int period = 0; period < 5; period++) {
        clock_t before = clock();
        pause_briefly();
        clock_t used = clock() - before;
        least = used < least ? used : least;
    }
    cr_assert_lt(least, CLOCKS_PER_SEC / 500);
}

Test(pool, shutdown_finishes_the_work_and_keeps_handles)
{
    simt_stream *stream = new_stream(SIMT_STREAM_NON_BLOCKING);
    int *number = simt_malloc(sizeof *number);
    *number = 0;
    for (int digit = 1; digit <= 9; digit++) {
        assert_ok(SIMT_LAUNCH(append_digit, (1, 1, 0, stream), number, digit));
        assert_ok(simt_shutdown());
        cr_assert_eq(*number % 10, digit);
    }
    assert_ok(simt_shutdown());
    cr_assert_eq(*number, 123456789);
    assert_ok(simt_free(number));
}

#ifdef WRAPS_CALLS

/* The linker sends the library's calls here. Each fails once its allowance is used up. */
static int threads_allowed = -1, mappings_allowed = -1;

__typeof__(pthread_create) __real_pthread_create, __wrap_pthread_create;
__typeof__(simt_platform_reserve) __real_simt_platform_reserve, __wrap_simt_platform_reserve;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument)
{
    if (threads_allowed-- == 0)
        return EAGAIN;
    return __real_pthread_create(thread, attributes, start, argument);
}

char *__wrap_simt_platform_reserve(size_t bytes)
{
    errno = ENOMEM;
    return mappings_allowed-- == 0 ? NULL : __real_simt_platform_reserve(bytes);
}

static void assert_start_fails(int *allowance, simt_status status, const char *part)
{
    for (int allowed = 0; allowed < 4; allowed++) {
        int ran = 0;
        assert_ok(simt_set_workers(4));
        *allowance = allowed;
        assert_fails(SIMT_LAUNCH(write_one, (1, 1), &ran), status, part);
        assert_ok(simt_synchronize());
        assert_launches_work();
        cr_assert_eq(ran, 0);
    }
}

Test(pool, failing_to_create_a_thread_is_a_status)
{
    assert_start_fails(&threads_allowed, SIMT_ERROR_INITIALIZATION, "cannot create thread");
}

Test(pool, failing_to_map_memory_is_a_status)
{
    assert_start_fails(&mappings_allowed, SIMT_ERROR_OUT_OF_MEMORY, "cannot map");
}

#endif
