/* The buffers, streams and events that exist, so that a stale pointer is an error and not a crash.
 * Callers hold the queue's lock. */
#ifndef SIMT_RUNTIME_REGISTRY_H
#define SIMT_RUNTIME_REGISTRY_H

#include <simt/types.h>

enum { SIMT_BUFFER_ALIGNMENT = 256 };

typedef enum simt_object_kind {
    SIMT_OBJECT_BUFFER,
    SIMT_OBJECT_STREAM,
    SIMT_OBJECT_EVENT,
} simt_object_kind;

typedef struct simt_object {
    simt_object_kind kind;
    uintptr_t address;
    size_t bytes;
} simt_object;

/* Returns aligned, registered memory, or NULL after setting the last error. The allocation extends
 * `margin` bytes further at each end. */
void *simt_registry_allocate(const char *function, simt_object_kind kind, size_t bytes,
                             size_t margin);

/* The object that contains `address`, or NULL. */
const simt_object *simt_registry_find(const void *address);

/* Whether an object of this kind starts at `address`. */
bool simt_registry_has(simt_object_kind kind, const void *address);

/* Forgets an object, which must exist. The caller frees its memory. */
void simt_registry_remove(const void *address);

#endif
