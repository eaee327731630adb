/* Statuses, limits and handles that the host and the kernel language have in common. */
#ifndef SIMT_TYPES_H
#define SIMT_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SIMT_API __attribute__((visibility("default")))

/* clang-format off */
#ifdef __cplusplus
#define SIMT_BEGIN_DECLARATIONS_ extern "C" {
#define SIMT_END_DECLARATIONS_ }
#else
#define SIMT_BEGIN_DECLARATIONS_
#define SIMT_END_DECLARATIONS_
#endif
/* clang-format on */

#define SIMT_WARP_SIZE 32
#define SIMT_MAX_BLOCK_THREADS 1024
/* Static plus dynamic shared memory of a block, unless the kernel opts in to more. */
#define SIMT_MAX_SHARED_BYTES 49152
/* The most that a kernel can opt in to, as on an H100. */
#define SIMT_MAX_SHARED_BYTES_OPT_IN 232448

/* Where CUDA has the same status, it has the same number. */
typedef enum simt_status {
    SIMT_OK = 0,
    SIMT_ERROR_INVALID_VALUE = 1,
    SIMT_ERROR_OUT_OF_MEMORY = 2,
    SIMT_ERROR_INITIALIZATION = 3, /* A bad setting in the environment, or no thread to be had. */
    SIMT_ERROR_EXITING = 4,
    SIMT_ERROR_INVALID_CONFIGURATION = 9,
    SIMT_ERROR_INVALID_HANDLE = 400,
    SIMT_ERROR_NOT_READY = 600, /* The answer of a query. It never becomes the last error. */
    SIMT_ERROR_ILLEGAL_ADDRESS = 700,
    SIMT_ERROR_ASSERT = 710,
    SIMT_ERROR_STACK_OVERFLOW = 714,
    SIMT_ERROR_ILLEGAL_INSTRUCTION = 715,
    SIMT_ERROR_LAUNCH_FAILURE = 719, /* The checker stopped a kernel that could not finish. */
    SIMT_ERROR_NOT_PERMITTED = 800,  /* A kernel called the host API. */
} simt_status;

/* The extent of a grid or block. Wide and signed, so that a bad value is reported as given. */
typedef struct simt_dim {
    long long x, y, z;
} simt_dim;

typedef struct simt_kernel simt_kernel;
typedef struct simt_stream simt_stream;
typedef struct simt_event simt_event;

#endif
