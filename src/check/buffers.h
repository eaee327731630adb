/* The buffers whose bounds the checker knows: those from simt_malloc, and registered ones. */
#ifndef SIMT_CHECK_BUFFERS_H
#define SIMT_CHECK_BUFFERS_H

#include <simt/trace.h>

#include <stdatomic.h>

/* The runtime leaves this gap around buffers and shared arrays, so that a pointer which has been
 * moved a little outside of one still tells which it came from. */
enum { SIMT_GUARD_BYTES = 1024 };

typedef enum simt_region_kind {
    SIMT_REGION_UNKNOWN,
    SIMT_REGION_ALLOCATED,
    SIMT_REGION_FREED,
    SIMT_REGION_REGISTERED,
    SIMT_REGION_SHARED,
} simt_region_kind;

/* What may be accessed through a pointer. */
typedef struct simt_region {
    uintptr_t start, end;
    simt_region_kind kind;
    bool starts_unwritten;
    char name[43]; /* Empty if it has none. */
} simt_region;

/* One worker's recent answers. Zero is the empty cache. */
typedef struct simt_region_cache {
    uint64_t generation;
    unsigned count;
    struct simt_cached_region {
        uintptr_t low, high; /* The pointers that have this answer. */
        simt_region region;
    } entries[8];
} simt_region_cache;

/* Valid until the next call with this cache. */
const simt_region *simt_buffers_find(simt_region_cache *cache, uintptr_t pointer);

/* Makes registration take effect. */
void simt_buffers_enable(void);

/* The observer's callbacks. */
void simt_buffers_allocated(void *address, size_t bytes);
bool simt_buffers_freeing(void *address);
void simt_buffers_copying(void *destination, const void *source, size_t bytes);

#endif
