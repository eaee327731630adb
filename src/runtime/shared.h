/* The layout of shared memory, which is the same in every worker's arena. */
#ifndef SIMT_RUNTIME_SHARED_H
#define SIMT_RUNTIME_SHARED_H

#include "runtime/observer.h"

#include <simt/simt.h>

/* Dynamic shared memory comes first, and the SHARED arrays follow. */
enum { SIMT_DYNAMIC_SHARED_OFFSET = SIMT_MAX_GUARD_BYTES };

/* Refuses a launch of `kernel` that asks for too much. */
simt_status simt_shared_check_launch(simt_kernel *kernel, size_t dynamic_bytes);

#endif
