/* The runtime's two locks, and the brief spin that comes before any sleep. */
#ifndef SIMT_RUNTIME_LOCK_H
#define SIMT_RUNTIME_LOCK_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Guards streams, events, jobs, the registry and the pool. Nobody takes it per block. */
extern pthread_mutex_t simt_queue_mutex;

/* Guards errors, settings and the layout of arenas. Its holder takes no other lock. */
extern pthread_mutex_t simt_leaf_mutex;

void simt_lock(pthread_mutex_t *mutex);
void simt_unlock(pthread_mutex_t *mutex);

/* What a spinning thread watches. It changes under the queue's lock. */
typedef struct simt_flag {
    atomic_int value;
    uint64_t raised_at;
} simt_flag;

void simt_flag_raise(simt_flag *flag, int amount);

/* Releases the queue's lock while it watches `flag`, for about as long as a sleep and a wake-up
 * would cost. Returns whether the flag was raised meanwhile. */
bool simt_spin_on(const simt_flag *flag);

#endif
