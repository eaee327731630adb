#include "runtime/pool.h"

#include "runtime/dispatch.h"
#include "runtime/error.h"
#include "runtime/lock.h"
#include "runtime/platform.h"
#include "runtime/queue.h"
#include "runtime/worker.h"

#include <string.h>

/* Kernels run on their own stacks, but observers run on this one too. */
enum { THREAD_STACK_BYTES = 2 << 20 };

static simt_worker *workers[SIMT_MAX_WORKERS];
static int worker_count;
static int bound_cores; /* The pool's size if it has exactly one worker on each core, or else 0. */
static bool stopping;   /* While set, no job is queued and only its setter changes `workers`. */
static pthread_cond_t stopped = PTHREAD_COND_INITIALIZER;

static bool is_dismissed(void)
{
    return stopping && simt_queue_is_empty();
}

/* The host thread makes one too many for the cores, and the system then often leaves two workers on
 * one core for milliseconds. So each keeps to its own, except in a job too small to use them all.
 */
static void bind_to_core(simt_worker *worker, bool wanted)
{
    if (bound_cores > 1 && worker->is_bound != wanted) {
        simt_platform_bind_thread(wanted ? worker->number : SIMT_ANY_CORE);
        worker->is_bound = wanted;
    }
}

static void visit(simt_worker *worker, simt_job *job)
{
    simt_unlock(&simt_queue_mutex);
    bind_to_core(worker, job->dealer.seats == bound_cores);
    bool drained = simt_worker_visit(worker, job);
    simt_lock(&simt_queue_mutex);
    if (simt_dispatch_leave(job, drained))
        simt_queue_retire(job);
}

/* May return with no job in sight. */
static void idle(simt_worker *worker)
{
    if (simt_dispatch_spin() || is_dismissed())
        return;
    if (bound_cores > 1 && !worker->is_bound) {
        simt_unlock(&simt_queue_mutex);
        bind_to_core(worker, true);
        simt_lock(&simt_queue_mutex);
    } else {
        simt_dispatch_sleep();
    }
}

static void *work(void *argument)
{
    simt_worker *worker = argument;
    simt_worker_enter(worker);
    bind_to_core(worker, true);
    simt_lock(&simt_queue_mutex);
    while (!is_dismissed()) {
        simt_job *job = simt_dispatch_take();
        if (job)
            visit(worker, job);
        else
            idle(worker);
    }
    simt_dispatch_wake_all();
    simt_unlock(&simt_queue_mutex);
    simt_worker_exit(worker);
    return NULL;
}

static int create_thread(simt_worker *worker)
{
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error)
        return error;
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    sigset_t foreign;
    sigset_t previous;
    simt_fault_foreign_signals(&foreign);
    pthread_sigmask(SIG_SETMASK, &foreign, &previous);
    error = pthread_create(&worker->thread, &attributes, work, worker);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    pthread_attr_destroy(&attributes);
    return error;
}

static simt_status add_worker(const simt_settings *settings)
{
    simt_worker *worker = simt_worker_create(worker_count, settings->stack_bytes);
    if (!worker)
        return SIMT_ERROR_OUT_OF_MEMORY;
    int error = create_thread(worker);
    if (error) {
        simt_worker_destroy(worker);
        return simt_fail(SIMT_ERROR_INITIALIZATION,
                         "cannot create thread %d of %d: %s; lower SIMT_WORKERS", worker_count + 1,
                         settings->workers, strerror(error));
    }
    workers[worker_count++] = worker;
    return SIMT_OK;
}

void simt_pool_settle(void)
{
    while (stopping)
        pthread_cond_wait(&stopped, &simt_queue_mutex);
}

simt_status simt_pool_start(simt_settings *settings)
{
    simt_pool_settle();
    simt_status status = simt_settings_get(settings);
    if (status != SIMT_OK || worker_count > 0)
        return status;
    simt_fault_install_handlers();
    bound_cores = settings->workers == simt_platform_usable_cores() ? settings->workers : 0;
    while (status == SIMT_OK && worker_count < settings->workers)
        status = add_worker(settings);
    if (status != SIMT_OK)
        simt_pool_stop();
    return status;
}

static void release_workers(void)
{
    while (worker_count > 0)
        simt_worker_destroy(workers[--worker_count]);
    simt_fault_remove_handlers();
    stopping = false;
}

void simt_pool_stop(void)
{
    simt_pool_settle();
    stopping = true;
    simt_dispatch_wake_all();
    simt_unlock(&simt_queue_mutex);
    for (int i = 0; i < worker_count; i++)
        pthread_join(workers[i]->thread, NULL);
    simt_lock(&simt_queue_mutex);
    release_workers();
    pthread_cond_broadcast(&stopped);
}

void simt_pool_reset(void)
{
    /* A worker may have been in the middle of replacing its buffer. */
    for (int i = 0; i < worker_count; i++)
        workers[i]->print_buffer = NULL;
    release_workers();
    stopped = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
}
