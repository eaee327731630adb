/* The profiler's counters, for tests and autograders. Compiles as C and as C++.
 *
 * Kernels are counted if their file is compiled with SIMT_PROFILE, as `simt run --profile` does.
 * Any host thread may call these functions. Each first waits like simt_synchronize, and returns
 * its error. */
#ifndef SIMT_PROFILE_H
#define SIMT_PROFILE_H

#include <simt/simt.h>

SIMT_BEGIN_DECLARATIONS_

/* Exact, and but for `gathers` the same on every instruction set and number of workers. */
typedef struct simt_counters {
    /* Executions by a warp of a load, store, atomic, SET, branch, jump, barrier, fence or warp
     * operation. Plain C arithmetic is not counted. */
    uint64_t operations;
    uint64_t lane_operations; /* The same, once for each active lane. */

    uint64_t branches;           /* Tests of an IF, ELSE_IF, WHILE or FOR by a warp. */
    uint64_t divergent_branches; /* Those whose active lanes disagreed. */
    /* Operations that lanes sat out, charged to the last branch at which they saw the warp split.
     */
    uint64_t idle_lanes;

    uint64_t global_requests; /* Loads and stores of global memory by a warp. */
    uint64_t global_sectors;  /* The 32-byte sectors that each one touched. */
    uint64_t ideal_sectors;   /* The fewest that could have held the same bytes. */

    uint64_t shared_requests; /* Loads, stores and atomics on shared memory by a warp. */
    uint64_t bank_conflicts;  /* The extra passes that they took. */

    uint64_t atomics;           /* Once for each active lane. */
    uint64_t atomic_collisions; /* Those that shared an address with a lower lane. */
    uint64_t barriers;          /* Once for each warp that arrives. */
    uint64_t gathers;           /* Loads and stores that this CPU did as a gather or scatter. */

    double branch_efficiency; /* Percent of branches that did not diverge; 100 if there are none. */
    double active_lanes;      /* The mean over operations, of 32. */
} simt_counters;

/* Sums the launches of SIMT_KERNEL_HANDLE(kernel), or of all kernels for NULL, since the program
 * began or simt_profile_reset. If no such launch was profiled it returns SIMT_ERROR_INVALID_VALUE,
 * so that a test cannot pass on zeros. */
SIMT_API simt_status simt_profile_read(const simt_kernel *kernel, simt_counters *counters);

/* The same for one source line, which must have run an operation. `file` is the file's path, or
 * the last parts of it. */
SIMT_API simt_status simt_profile_read_line(const simt_kernel *kernel, const char *file, int line,
                                            simt_counters *counters);

/* Forgets the launches so far. The report at exit leaves them out too. */
SIMT_API simt_status simt_profile_reset(void);

SIMT_END_DECLARATIONS_

#endif
