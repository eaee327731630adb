#include "runtime/lock.h"

#include "runtime/platform.h"

#include <sched.h>

enum {
    LOCK_ATTEMPTS = 100,
    /* The rest are nanoseconds, or multiply them. */
    SPIN_TIME = 100000,
    HARMFUL_DELAY = 500000,
    ABSTENTION_FACTOR = 32,
    MAX_ABSTENTION = 200000000,
};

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

void simt_flag_raise(simt_flag *flag, int amount)
{
    flag->raised_at = simt_platform_nanoseconds();
    atomic_store_explicit(&flag->value, flag->value + amount, memory_order_relaxed);
}

bool simt_spin_on(const simt_flag *flag)
{
    /* A yield to another busy program costs a whole time slice, whereas a sleeper that is woken
     * runs at once. After such a delay, nobody spins for a while. */
    static uint64_t abstain_until;
    uint64_t start = simt_platform_nanoseconds();
    if (start < abstain_until)
        return false;

    simt_unlock(&simt_queue_mutex);
    bool seen;
    uint64_t now;
    do {
        /* With a worker on every core, the host thread shares a core with one of them. */
        sched_yield();
        seen = atomic_load_explicit(&flag->value, memory_order_relaxed) != 0;
        now = simt_platform_nanoseconds();
    } while (!seen && now - start < SPIN_TIME);
    simt_lock(&simt_queue_mutex);

    if (seen && now > flag->raised_at + HARMFUL_DELAY) {
        uint64_t abstention = (now - flag->raised_at) * ABSTENTION_FACTOR;
        abstain_until = now + (abstention < MAX_ABSTENTION ? abstention : MAX_ABSTENTION);
    }
    return seen || flag->value != 0;
}
