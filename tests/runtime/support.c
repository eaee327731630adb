#include "support.h"

#include "runtime/platform.h"

#include <simt/kernel.h>

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int next_pool(int previous)
{
    int workers = previous < 2 ? previous + 1 : previous == 2 ? 7 : 0;
    assert_ok(simt_set_workers(workers));
    return workers;
}

SIMT_KERNEL(wait_at, (const volatile int *, gate))
{
    WHILE (LOAD(gate, 0) == 0) {
    }
}

void open_gate(volatile int *gate)
{
    *gate = 1;
}

SIMT_KERNEL(count_blocks, (int *, counts))
{
    IF (threadIdx.x + threadIdx.y + threadIdx.z == 0) {
        atomicAdd(counts, blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z), 1);
    }
}

SIMT_KERNEL(append_digit, (int *, number), (int, digit))
{
    STORE(number, 0, LOAD(number, 0) * 10 + digit);
}

SIMT_KERNEL(write_one, (int *, pointer))
{
    IF ((threadIdx.x == 0) & -(blockIdx.x == gridDim.x - 1)) {
        STORE(pointer, 0, 1);
    }
}

int *forbidden_page(void)
{
    return (int *)simt_platform_reserve(simt_platform_page_bytes());
}

simt_stream *new_stream(simt_stream_kind kind)
{
    simt_stream *stream;
    assert_ok(simt_stream_create(&stream, kind));
    return stream;
}

simt_event *new_event(void)
{
    simt_event *event;
    assert_ok(simt_event_create(&event));
    return event;
}

void pause_briefly(void)
{
    usleep(20000);
}

void assert_launches_work(void)
{
    int counts[13] = {0};
    assert_ok(SIMT_LAUNCH(count_blocks, (13, 64), counts));
    assert_ok(simt_synchronize());
    for (int block = 0; block < 13; block++)
        cr_assert_eq(counts[block], 1);
}

const child_result *run_child(int (*main_function)(void))
{
#ifdef UNDER_EMULATOR
    cr_skip_test("QEMU 7 cannot start a thread in the child of a threaded process");
#endif
    static child_result result;
    FILE *output = tmpfile();
    cr_assert_not_null(output);
    fflush(NULL);
    pid_t child = fork();
    cr_assert_geq(child, 0);
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        dup2(fileno(output), STDOUT_FILENO);
        dup2(fileno(output), STDERR_FILENO);
        alarm(120);
        exit(main_function());
    }
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    rewind(output);
    result.output[fread(result.output, 1, sizeof result.output - 1, output)] = '\0';
    fclose(output);
    return &result;
}
