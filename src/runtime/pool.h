/* The worker threads. Callers hold the queue's lock, which these functions may release for a time.
 */
#ifndef SIMT_RUNTIME_POOL_H
#define SIMT_RUNTIME_POOL_H

#include "runtime/settings.h"

/* Waits for any other thread that is stopping the pool. */
void simt_pool_settle(void);

/* Starts the pool, unless it is running, and gives its settings. */
simt_status simt_pool_start(simt_settings *settings);

/* Lets the workers empty the queue, ends them and frees their memory. */
void simt_pool_stop(void);

/* For the child of a fork, which has the workers' memory but not their threads. */
void simt_pool_reset(void);

#endif
