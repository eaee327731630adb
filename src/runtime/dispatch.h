/* Matches idle workers with the jobs that are free to run. A worker visits a job until the job has
 * no units left to deal. Callers hold the queue's lock, unless noted. */
#ifndef SIMT_RUNTIME_DISPATCH_H
#define SIMT_RUNTIME_DISPATCH_H

#include "runtime/job.h"

void simt_dispatch_offer(simt_job *job);

/* Starts a visit to the oldest of the jobs with the fewest visitors. NULL if none has a seat. */
simt_job *simt_dispatch_take(void);

/* Whether a visitor should leave between batches, because another stream's job has none. The last
 * visitor stays, so that an older job never starves. Needs no lock. */
bool simt_dispatch_should_leave(const simt_job *job);

/* Ends a visit. `drained` tells that no unit is left to deal. Returns whether the job is done. */
bool simt_dispatch_leave(simt_job *job, bool drained);

/* Releases the lock for a moment, watching for a job. Returns whether one came. */
bool simt_dispatch_spin(void);

/* Releases the lock until a job comes or simt_dispatch_wake_all is called. */
void simt_dispatch_sleep(void);
void simt_dispatch_wake_all(void);

/* For the child of a fork: forgets all jobs and workers. */
void simt_dispatch_reset(void);

#endif
