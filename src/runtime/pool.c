#include "runtime/pool.h"

#include "runtime/dispatch.h"
#include "runtime/error.h"
#include "runtime/lock.h"
#include "runtime/queue.h"
#include "runtime/worker.h"

#include <string.h>

/* Kernels run on their own stacks, but observers run on this one too. */
enum { THREAD_STACK_BYTES = 2 << 20 };

static simt_worker *workers[SIMT_MAX_WORKERS];
static int worker_count;
static bool stopping; /* While set, no job is queued and only its setter changes `workers`. */
static pthread_cond_t stopped = PTHREAD_COND_INITIALIZER;

static bool is_dismissed(void)
{
    return stopping && simt_queue_is_empty();
}

static void *work(void *argument)
{
    simt_worker *worker = argument;
    simt_worker_enter(worker);
    simt_lock(&simt_queue_mutex);
    while (!is_dismissed()) {
        simt_job *job = simt_dispatch_take();
        if (job) {
            simt_unlock(&simt_queue_mutex);
            bool drained = simt_worker_visit(worker, job);
            simt_lock(&simt_queue_mutex);
            if (simt_dispatch_leave(job, drained))
                simt_queue_retire(job);
        } else if (!simt_dispatch_spin() && !is_dismissed()) {
            simt_dispatch_sleep();
        }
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
