#include "runtime/lock.h"

#include "runtime/platform.h"

#include <sched.h>

enum { LOCK_ATTEMPTS = 100, SPIN_NANOSECONDS = 100000 };

pthread_mutex_t simt_queue_mutex = PTHREAD_MUTEX_INITIALIZER;
pthread_mutex_t simt_leaf_mutex = PTHREAD_MUTEX_INITIALIZER;

static void relax(void)
{
#ifdef __x86_64__
    __builtin_ia32_pause();
#else
    __asm__ volatile("isb");
#endif
}

void simt_lock(pthread_mutex_t *mutex)
{
    /* Workers arrive together and hold the lock for far less time than a sleep takes. */
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        if (pthread_mutex_trylock(mutex) == 0)
            return;
        relax();
    }
    pthread_mutex_lock(mutex);
}

void simt_unlock(pthread_mutex_t *mutex)
{
    pthread_mutex_unlock(mutex);
}

bool simt_spin_on(const atomic_int *flag)
{
    simt_unlock(&simt_queue_mutex);
    uint64_t deadline = simt_platform_nanoseconds() + SPIN_NANOSECONDS;
    bool seen = false;
    while (!seen && simt_platform_nanoseconds() < deadline) {
        /* With a worker on every core, the host thread shares a core with one of them. */
        sched_yield();
        seen = atomic_load_explicit(flag, memory_order_relaxed) != 0;
    }
    simt_lock(&simt_queue_mutex);
    return seen;
}
