/* The host side of simt: launching kernels and waiting for them. Compiles as C and as C++. */
#ifndef SIMT_SIMT_H
#define SIMT_SIMT_H

#include <simt/launch.h>
#include <simt/types.h>

SIMT_BEGIN_DECLARATIONS_

/* Waits for all work submitted so far, and returns the first error that any of it met. */
SIMT_API simt_status simt_synchronize(void);

SIMT_END_DECLARATIONS_

#endif
