/* Runs scalar twins. Each thread is a ucontext, so that a twin can stop at a barrier anywhere. */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include "twin.h"
#include "fuzz.h"

#include <ucontext.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations" /* macOS has them all the same. */

enum { STACK_BYTES = 64 * 1024 };

struct twin_position twin_position;

static struct thread {
    ucontext_t context;
    bool exited;
    char stack[STACK_BYTES];
} threads[FUZZ_MAX_THREADS], *running;

static struct call {
    fuzz_twin *twin;
    const fuzz_input *in;
    fuzz_output *out;
    unsigned knob;
} call;

static ucontext_t scheduler;
static int votes, last_votes;

int twin_barrier(bool vote)
{
    votes += vote;
    swapcontext(&running->context, &scheduler);
    return last_votes;
}

static void thread_main(void)
{
    call.twin(call.in, call.out, call.knob);
    running->exited = true;
}

static void start(struct thread *thread)
{
    thread->exited = false;
    getcontext(&thread->context);
    thread->context.uc_stack = (stack_t){.ss_sp = thread->stack, .ss_size = STACK_BYTES};
    thread->context.uc_link = &scheduler;
    makecontext(&thread->context, thread_main, 0);
}

static int volume(twin_index dim)
{
    return dim.x * dim.y * dim.z;
}

static twin_index index_of(int linear, twin_index dim)
{
    return (twin_index){linear % dim.x, linear / dim.x % dim.y, linear / dim.x / dim.y};
}

static void run_block(void)
{
    int count = volume(twin_position.block_dim);
    for (int i = 0; i < count; i++)
        start(&threads[i]);
    for (int live = count; live > 0; last_votes = votes) {
        votes = 0;
        for (int i = 0; i < count; i++) {
            running = &threads[i];
            if (running->exited)
                continue;
            twin_position.thread = index_of(i, twin_position.block_dim);
            swapcontext(&scheduler, &running->context);
            live -= running->exited;
        }
    }
}

void fuzz_run_twin(fuzz_twin *twin, simt_dim grid, simt_dim block, const fuzz_input *in,
                   fuzz_output *out, unsigned knob)
{
    call = (struct call){twin, in, out, knob};
    twin_position.grid_dim = (twin_index){(int)grid.x, (int)grid.y, (int)grid.z};
    twin_position.block_dim = (twin_index){(int)block.x, (int)block.y, (int)block.z};
    for (int i = 0; i < volume(twin_position.grid_dim); i++) {
        twin_position.block = index_of(i, twin_position.grid_dim);
        run_block();
    }
}
