#include "runtime/process.h"

#include "runtime/dispatch.h"
#include "runtime/error.h"
#include "runtime/lock.h"
#include "runtime/pool.h"
#include "runtime/queue.h"
#include "runtime/worker.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* How long a block that is running at exit gets to end. */
enum { EXIT_WAIT_MILLISECONDS = 1000 };

/* Under the queue's lock. */
static bool watching_exit;
static bool stopped_for_exit;
static bool is_idle_child; /* Forked, and has queued nothing since. */

static void wait_briefly_for_blocks(void)
{
    const struct timespec millisecond = {.tv_nsec = 1000000};
    for (int i = 0; i < EXIT_WAIT_MILLISECONDS && !simt_queue_is_empty(); i++) {
        simt_unlock(&simt_queue_mutex);
        nanosleep(&millisecond, NULL);
        simt_lock(&simt_queue_mutex);
    }
}

/* Pending work is dropped, as in CUDA: it may never end, and its buffers are going away. */
static void stop_for_exit(void)
{
    bool was_running = !simt_halted();
    simt_halt(SIMT_ERROR_EXITING, "the process is exiting");
    simt_lock(&simt_queue_mutex);
    bool may_wait = !stopped_for_exit && !simt_worker_current();
    bool drops_work = may_wait && was_running && !simt_queue_is_empty();
    stopped_for_exit = true;
    if (may_wait) {
        wait_briefly_for_blocks();
        if (simt_queue_is_empty())
            simt_pool_stop();
    }
    simt_unlock(&simt_queue_mutex);
    if (drops_work)
        fputs("simt: the program exited with work unfinished; simt_synchronize waits for it\n",
              stderr);
}

/* Runs after the program's own exit handlers, since an observer may end the process. */
__attribute__((destructor)) static void finish(void)
{
    stop_for_exit();
    fflush(stdout); /* Reports come after the program's own output. */
    simt_print_uncollected_error();
    if (!is_idle_child)
        simt_notify_exiting();
}

void simt_process_note_work(void)
{
    /* Registered late so that it runs early, before static buffers are torn down. */
    if (!watching_exit)
        watching_exit = atexit(stop_for_exit) == 0;
    is_idle_child = false;
}

static void lock_all(void)
{
    simt_lock(&simt_queue_mutex);
    simt_lock(&simt_leaf_mutex);
}

static void unlock_all(void)
{
    simt_unlock(&simt_leaf_mutex);
    simt_unlock(&simt_queue_mutex);
}

static void reset_child(void)
{
    /* A kernel that forks is standing on the memory that this would free. */
    if (!simt_worker_current()) {
        simt_dispatch_reset();
        simt_queue_reset();
        simt_pool_reset();
    }
    simt_forget_uncollected_error();
    is_idle_child = true;
    unlock_all();
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(lock_all, unlock_all, reset_child);
}
