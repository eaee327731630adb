#include "check/buffers.h"

#include "check/log.h"
#include "check/shadow.h"
#include "check/unwritten.h"
#include "runtime/error.h"
#include "runtime/observer.h"

#include <simt/check.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NULL_PAGE_BYTES = 4096,
    /* Freed buffers are held back, so that nothing else gets their addresses. */
    QUARANTINE_BYTES = 256 << 20,
    QUARANTINE_BUFFERS = 4096,
    /* Filling a larger buffer could commit memory that the program never meant to touch. */
    MAX_FILLED_BYTES = 1 << 30,
};

/* Sorted by address. */
typedef struct region_table {
    simt_region *regions;
    size_t count, capacity;
    size_t guard;
} region_table;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static region_table allocated = {.guard = SIMT_GUARD_BYTES}, registered;
static _Atomic uint64_t generation = 1; /* Rises with every change to the tables. */
static atomic_bool is_enabled;

static struct {
    uintptr_t starts[QUARANTINE_BUFFERS];
    size_t oldest, count, bytes;
} quarantine;

/* How many regions start at or before `address`. */
static size_t rank(const region_table *table, uintptr_t address)
{
    size_t low = 0, high = table->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (table->regions[middle].start - table->guard <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static simt_region *starting_at(const region_table *table, uintptr_t address)
{
    size_t i = rank(table, address);
    return i && table->regions[i - 1].start == address ? &table->regions[i - 1] : NULL;
}

static void insert(region_table *table, const simt_region *region)
{
    if (table->count == table->capacity) {
        table->capacity = 2 * table->capacity + 16;
        table->regions = simt_check_resize(table->regions, table->capacity * sizeof *region);
    }
    size_t i = rank(table, region->start);
    memmove(&table->regions[i + 1], &table->regions[i], (table->count++ - i) * sizeof *region);
    table->regions[i] = *region;
    generation++;
}

static void erase(region_table *table, simt_region *region)
{
    memmove(region, region + 1,
            (size_t)(table->regions + --table->count - region) * sizeof *region);
    generation++;
}

/* Also narrows the answer's range to the pointers for which this table says the same. */
static bool search(const region_table *table, uintptr_t pointer, struct simt_cached_region *answer)
{
    size_t i = rank(table, pointer);
    uintptr_t low = i ? table->regions[i - 1].end + table->guard : 0;
    uintptr_t high = i < table->count ? table->regions[i].start - table->guard : UINTPTR_MAX;
    bool is_inside = pointer < low;
    if (is_inside) {
        answer->region = table->regions[i - 1];
        high = low;
        low = answer->region.start - table->guard;
    }
    answer->low = low > answer->low ? low : answer->low;
    answer->high = high < answer->high ? high : answer->high;
    return is_inside;
}

static __attribute__((noinline)) void look_up(uintptr_t pointer, struct simt_cached_region *answer)
{
    *answer = (struct simt_cached_region){.high = UINTPTR_MAX,
                                          .region = {.start = NULL_PAGE_BYTES, .end = UINTPTR_MAX}};
    pthread_mutex_lock(&lock);
    if (!search(&registered, pointer, answer))
        search(&allocated, pointer, answer);
    pthread_mutex_unlock(&lock);
}

const simt_region *simt_buffers_find(simt_region_cache *cache, uintptr_t pointer)
{
    enum { ENTRIES = sizeof cache->entries / sizeof cache->entries[0] };
    uint64_t now = atomic_load_explicit(&generation, memory_order_acquire);
    if (cache->generation != now)
        *cache = (simt_region_cache){.generation = now};
    for (int i = 0; i < ENTRIES; i++)
        if (pointer - cache->entries[i].low < cache->entries[i].high - cache->entries[i].low)
            return &cache->entries[i].region;
    struct simt_cached_region *entry = &cache->entries[cache->count++ % ENTRIES];
    look_up(pointer, entry);
    return &entry->region;
}

void simt_buffers_allocated(void *address, size_t bytes)
{
    simt_region region = {.start = (uintptr_t)address,
                          .end = (uintptr_t)address + bytes,
                          .kind = SIMT_REGION_ALLOCATED,
                          .starts_unwritten = bytes <= MAX_FILLED_BYTES};
    if (region.starts_unwritten)
        simt_unwritten_fill(&region);
    pthread_mutex_lock(&lock);
    insert(&allocated, &region);
    pthread_mutex_unlock(&lock);
}

static void release_oldest(void)
{
    simt_region *region = starting_at(&allocated, quarantine.starts[quarantine.oldest]);
    void *address = pointer_to(region->start);
    quarantine.oldest = (quarantine.oldest + 1) % QUARANTINE_BUFFERS;
    quarantine.count--;
    quarantine.bytes -= region->end - region->start;
    erase(&allocated, region);
    simt_observer_release(address);
}

static void put_in_quarantine(simt_region *region)
{
    uintptr_t start = region->start;
    size_t bytes = region->end - start;
    region->kind = SIMT_REGION_FREED;
    generation++;
    /* Parts that were registered go with it. */
    for (size_t i = rank(&registered, region->end); i && registered.regions[i - 1].start >= start;)
        erase(&registered, &registered.regions[--i]);
    simt_shadow_discard(start, region->end);

    while (quarantine.count == QUARANTINE_BUFFERS ||
           (quarantine.count && quarantine.bytes + bytes > QUARANTINE_BYTES))
        release_oldest();
    quarantine.starts[(quarantine.oldest + quarantine.count++) % QUARANTINE_BUFFERS] = start;
    quarantine.bytes += bytes;
}

bool simt_buffers_freeing(void *address)
{
    pthread_mutex_lock(&lock);
    simt_region *region = starting_at(&allocated, (uintptr_t)address);
    bool is_known = region;
    if (!region)
        simt_log(&(simt_sighting){.fault = SIMT_FAULT_INVALID_FREE},
                 "simt_free of %p, which is not the start of a buffer from simt_malloc", address);
    else if (region->kind == SIMT_REGION_FREED)
        simt_log(&(simt_sighting){.fault = SIMT_FAULT_DOUBLE_FREE},
                 "double free of a buffer of %zu bytes", (size_t)(region->end - region->start));
    else
        put_in_quarantine(region);
    pthread_mutex_unlock(&lock);
    return !is_known;
}

static void check_copied_range(const void *pointer, size_t bytes, const char *role)
{
    struct simt_cached_region found;
    uintptr_t start = (uintptr_t)pointer;
    look_up(start, &found);
    size_t size = found.region.end - found.region.start;
    if (found.region.kind == SIMT_REGION_FREED)
        simt_log(&(simt_sighting){.fault = SIMT_FAULT_USE_AFTER_FREE},
                 "the %s of a copy or fill is a freed buffer of %zu bytes", role, size);
    else if (found.region.kind != SIMT_REGION_UNKNOWN &&
             (start < found.region.start || start + bytes > found.region.end))
        simt_log(&(simt_sighting){.fault = SIMT_FAULT_OUT_OF_BOUNDS},
                 "a copy or fill of %zu bytes goes outside its %s, a buffer of %zu bytes", bytes,
                 role, size);
}

void simt_buffers_copying(void *destination, const void *source, size_t bytes)
{
    check_copied_range(destination, bytes, "destination");
    check_copied_range(source, bytes, "source");
}

void simt_buffers_enable(void)
{
    is_enabled = true;
}

simt_status simt_check_register(const void *memory, size_t bytes, const char *name)
{
    if (!is_enabled)
        return SIMT_OK;
    uintptr_t start = (uintptr_t)memory;
    if (!memory)
        return simt_fail_null(__func__, "memory");
    if (bytes > UINTPTR_MAX - start)
        return simt_fail(SIMT_ERROR_INVALID_VALUE, "%s: %zu bytes at %p pass the end of memory",
                         __func__, bytes, memory);
    simt_region region = {.start = start, .end = start + bytes, .kind = SIMT_REGION_REGISTERED};
    snprintf(region.name, sizeof region.name, "%s", name ? name : "");

    pthread_mutex_lock(&lock);
    size_t i = rank(&registered, bytes ? region.end - 1 : start);
    bool overlaps = (i && registered.regions[i - 1].end > start) || starting_at(&registered, start);
    if (!overlaps)
        insert(&registered, &region);
    pthread_mutex_unlock(&lock);
    if (overlaps)
        return simt_fail(SIMT_ERROR_INVALID_VALUE,
                         "%s: the %zu bytes at %p overlap a registered buffer", __func__, bytes,
                         memory);
    return SIMT_OK;
}

simt_status simt_check_unregister(const void *memory)
{
    if (!is_enabled)
        return SIMT_OK;
    pthread_mutex_lock(&lock);
    simt_region *region = starting_at(&registered, (uintptr_t)memory);
    if (region)
        erase(&registered, region);
    pthread_mutex_unlock(&lock);
    if (!region)
        return simt_fail(SIMT_ERROR_INVALID_VALUE, "%s: no registered buffer starts at %p",
                         __func__, memory);
    return SIMT_OK;
}
