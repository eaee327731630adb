/* The host side of simt: launching kernels, ordering them and waiting for them. Compiles as C and
 * as C++. Any host thread may call any function at any time; a kernel may not. */
#ifndef SIMT_SIMT_H
#define SIMT_SIMT_H

#include <simt/launch.h>
#include <simt/types.h>

SIMT_BEGIN_DECLARATIONS_

/* Errors
 *
 * A call that fails makes its status the calling thread's last error, with a message. A refused
 * call changes nothing else. A fault in running work is sticky: it stops all work, and every call
 * that queues or waits returns it until simt_shutdown. An error that the program never asks about
 * is printed on standard error at exit. */

/* The enumerator's name, such as "SIMT_ERROR_ASSERT". */
SIMT_API const char *simt_status_name(simt_status status);

/* Returns this thread's last error and resets it to SIMT_OK. A sticky error stays. */
SIMT_API simt_status simt_get_last_error(void);

/* The same, without the reset. */
SIMT_API simt_status simt_peek_at_last_error(void);

/* Describes this thread's latest failure, reset or not; "" if there was none. The text changes at
 * the thread's next failure. */
SIMT_API const char *simt_last_error_message(void);

/* Waits for all work queued so far, in all streams, and returns the first fault of any work. */
SIMT_API simt_status simt_synchronize(void);

/* Memory
 *
 * Kernels can use any host pointer. These functions add CUDA's alignment and ordering, and tell
 * the checker where buffers end and what has been written. */

/* Returns uninitialised memory aligned to 256 bytes, even for 0 bytes, or NULL on failure. A
 * large buffer gets huge pages where the system offers them. */
SIMT_API __attribute__((malloc, alloc_size(1))) void *simt_malloc(size_t bytes);

/* Waits like simt_synchronize, then releases memory from simt_malloc, also after a fault. NULL
 * does nothing. Any other pointer, or a second release, is SIMT_ERROR_INVALID_VALUE. */
SIMT_API simt_status simt_free(void *memory);

/* Copy or fill in the default stream, and wait for that. Ranges that overlap, or that run off the
 * end of a buffer from simt_malloc, are refused. */
SIMT_API simt_status simt_memcpy(void *destination, const void *source, size_t bytes);
SIMT_API simt_status simt_memset(void *destination, int byte, size_t bytes);

/* Queue the same and return. The source is read when the copy's turn comes, not before. */
SIMT_API simt_status simt_memcpy_async(void *destination, const void *source, size_t bytes,
                                       simt_stream *stream);
SIMT_API simt_status simt_memset_async(void *destination, int byte, size_t bytes,
                                       simt_stream *stream);

/* Streams
 *
 * A stream runs its work in order. NULL is the default stream: its work waits for the earlier work
 * of all blocking streams, and their later work waits for it. Otherwise streams are unordered and
 * share the workers. */

typedef enum simt_stream_kind { SIMT_STREAM_BLOCKING, SIMT_STREAM_NON_BLOCKING } simt_stream_kind;

SIMT_API simt_status simt_stream_create(simt_stream **stream, simt_stream_kind kind);

/* Returns at once. Work already queued still runs. */
SIMT_API simt_status simt_stream_destroy(simt_stream *stream);

/* Waits for the work queued so far. For the default stream, that includes all blocking streams. */
SIMT_API simt_status simt_stream_synchronize(simt_stream *stream);

/* SIMT_ERROR_NOT_READY if simt_stream_synchronize would wait. */
SIMT_API simt_status simt_stream_query(simt_stream *stream);

/* Holds the stream's later work until the event's current record completes. Recording the event
 * again, or destroying it, does not change that. */
SIMT_API simt_status simt_stream_wait_event(simt_stream *stream, simt_event *event);

/* Events
 *
 * An event marks a point in a stream. One that was never recorded counts as complete. */

SIMT_API simt_status simt_event_create(simt_event **event);
SIMT_API simt_status simt_event_destroy(simt_event *event);

/* Returns at once. The event completes, and notes the time, after the stream's work so far. */
SIMT_API simt_status simt_event_record(simt_event *event, simt_stream *stream);

SIMT_API simt_status simt_event_synchronize(simt_event *event);

/* SIMT_ERROR_NOT_READY if simt_event_synchronize would wait. */
SIMT_API simt_status simt_event_query(simt_event *event);

/* The time from `start` to `end`. SIMT_ERROR_INVALID_HANDLE if either was never recorded, and
 * SIMT_ERROR_NOT_READY if either is pending. */
SIMT_API simt_status simt_event_elapsed_time(float *milliseconds, simt_event *start,
                                             simt_event *end);

/* Kernels, named by SIMT_KERNEL_HANDLE(kernel) */

/* The size of the SHARED arrays that the kernel's own body declares. */
SIMT_API size_t simt_kernel_static_shared_bytes(simt_kernel *kernel);

/* Lets launches ask for up to `bytes` of dynamic shared memory. With the static bytes, that may
 * come to SIMT_MAX_SHARED_BYTES_OPT_IN. 0 restores the default. */
SIMT_API simt_status simt_kernel_set_max_dynamic_shared_bytes(simt_kernel *kernel, size_t bytes);

/* The device: a pool of worker threads, started by the first work that needs it */

typedef struct simt_device_properties {
    char name[128]; /* The CPU's model. */
    int workers;    /* How many blocks run at once: the counterpart of a GPU's SM count. */
    int warp_size;
    int max_block_threads;
    simt_dim max_block_dim, max_grid_dim;
    size_t max_shared_bytes, max_shared_bytes_opt_in;
    size_t warp_stack_bytes; /* SIMT_STACK_SIZE in the environment sets it. */
    size_t memory_bytes;
} simt_device_properties;

/* Does not start the pool. Fails if a setting in the environment is bad. */
SIMT_API simt_status simt_get_device_properties(simt_device_properties *properties);

/* Waits for queued work, then resizes the pool, to at most 1024 workers. 0 restores the default:
 * SIMT_WORKERS from the environment, or else one for each usable core. */
SIMT_API simt_status simt_set_workers(int workers);

/* How the blocks of a launch are dealt to workers. */
typedef enum simt_schedule {
    SIMT_SCHEDULE_FIRST_COME, /* A free worker takes the next blocks, in ascending order. */
    SIMT_SCHEDULE_STATIC,     /* The grid is cut beforehand into one equal run per worker. */
    SIMT_SCHEDULE_RANDOM,     /* First come, in an order that the seed and the grid decide. */
} simt_schedule;

/* Applies to later launches, and overrides SIMT_SCHEDULE from the environment. */
SIMT_API simt_status simt_set_schedule(simt_schedule schedule, uint64_t seed);

/* Waits for queued work, ends the workers and releases their memory. Returns the sticky error and
 * clears it. Buffers, streams, events and the choices made above stay valid; the next work starts
 * a new pool and reads the environment again. Programs need not call it. */
SIMT_API simt_status simt_shutdown(void);

SIMT_END_DECLARATIONS_

#endif
