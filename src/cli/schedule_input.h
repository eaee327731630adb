/* One launch, read back from a profile's JSON. */
#ifndef SIMT_CLI_SCHEDULE_INPUT_H
#define SIMT_CLI_SCHEDULE_INPUT_H

#include "gpu/replay.h"

#include <simt/gpu.h>

/* Its strings and costs live as long as the process. */
typedef struct profiled_launch {
    int number;
    const char *kernel;
    simt_block_needs needs;
    simt_workload operations, nanoseconds;
    int workers;
    uint64_t real_nanoseconds;
} profiled_launch;

/* `which` is a launch's number, a kernel's name for its largest launch, or NULL for the largest of
 * all. The path "-" is standard input. Anything wrong is a usage error. */
const profiled_launch *read_profiled_launch(const char *path, const char *which);

#endif
