#include "runtime/dispatch.h"

#include "runtime/lock.h"

typedef struct dispatcher {
    simt_job *offered; /* Oldest first. */
    int spinners, sleepers;
    pthread_cond_t wake;
    /* Changed under the lock and watched without it. Both count offered jobs only. */
    _Alignas(SIMT_CACHE_LINE) simt_flag empty_seats;
    _Alignas(SIMT_CACHE_LINE) atomic_int unvisited_jobs;
} dispatcher;

static dispatcher state = {.wake = PTHREAD_COND_INITIALIZER};

/* Writers hold the lock, so they need no locked instruction. */
static void add(atomic_int *counter, int amount)
{
    int value = atomic_load_explicit(counter, memory_order_relaxed);
    atomic_store_explicit(counter, value + amount, memory_order_relaxed);
}

/* Returns the link that points to `job`, or the last link for NULL. */
static simt_job **find_link(const simt_job *job)
{
    simt_job **link = &state.offered;
    while (*link != job)
        link = &(*link)->next_offered;
    return link;
}

void simt_dispatch_offer(simt_job *job)
{
    *find_link(NULL) = job;
    job->offered = true;
    add(&state.unvisited_jobs, 1);
    simt_flag_raise(&state.empty_seats, job->dealer.seats);

    int wanted = state.empty_seats.value - state.spinners;
    if (wanted >= state.sleepers)
        simt_dispatch_wake_all();
    else
        for (int i = 0; i < wanted; i++)
            pthread_cond_signal(&state.wake);
}

simt_job *simt_dispatch_take(void)
{
    simt_job *best = NULL;
    for (simt_job *job = state.offered; job; job = job->next_offered) {
        if (job->visitors < job->dealer.seats && (!best || job->visitors < best->visitors))
            best = job;
        if (job->visitors == 0) {
            add(&state.unvisited_jobs, -1);
            break;
        }
    }
    if (best) {
        add(&best->visitors, 1);
        add(&state.empty_seats.value, -1);
    }
    return best;
}

bool simt_dispatch_should_leave(const simt_job *job)
{
    return atomic_load_explicit(&state.unvisited_jobs, memory_order_relaxed) > 0 &&
           atomic_load_explicit(&job->visitors, memory_order_relaxed) > 1;
}

bool simt_dispatch_leave(simt_job *job, bool drained)
{
    if (job->offered && drained) {
        *find_link(job) = job->next_offered;
        job->offered = false;
        add(&state.empty_seats.value, job->visitors - job->dealer.seats);
    }
    add(&job->visitors, -1);
    if (!job->offered)
        return job->visitors == 0;
    simt_flag_raise(&state.empty_seats, 1);
    add(&state.unvisited_jobs, job->visitors == 0);
    return false;
}

bool simt_dispatch_spin(void)
{
    state.spinners++;
    bool seen = simt_spin_on(&state.empty_seats);
    state.spinners--;
    return seen;
}

void simt_dispatch_sleep(void)
{
    state.sleepers++;
    pthread_cond_wait(&state.wake, &simt_queue_mutex);
    state.sleepers--;
}

void simt_dispatch_wake_all(void)
{
    pthread_cond_broadcast(&state.wake);
}

void simt_dispatch_reset(void)
{
    state = (dispatcher){.wake = PTHREAD_COND_INITIALIZER};
}
