#include "check/shadow.h"

#include "check/log.h"

#include <sched.h>
#include <stdlib.h>

/* A two-level table over 48 bits of address. The system backs only the parts that are used. */
enum {
    PAGE_BYTES = 4096,
    PAGE_LINES = PAGE_BYTES / SIMT_LINE_BYTES,
    TABLE_ENTRIES = 1 << 18,
};

#define FROM_1(n) (~(simt_byte_set)0 << (n))
#define FROM_4(n) FROM_1(n), FROM_1((n) + 1), FROM_1((n) + 2), FROM_1((n) + 3)
#define FROM_16(n) FROM_4(n), FROM_4((n) + 4), FROM_4((n) + 8), FROM_4((n) + 12)
#define FROM_64(n) FROM_16(n), FROM_16((n) + 16), FROM_16((n) + 32), FROM_16((n) + 48)
const simt_byte_set simt_bytes_from[SIMT_LINE_BYTES + 1] = {FROM_64(0), FROM_64(64), 0};

typedef _Atomic(void *) table_entry;

static table_entry directories[TABLE_ENTRIES];

static __attribute__((noinline)) void *create(table_entry *entry, size_t bytes)
{
    void *fresh = simt_check_allocate(bytes), *rival = NULL;
    if (atomic_compare_exchange_strong(entry, &rival, fresh))
        return fresh;
    free(fresh);
    return rival;
}

static inline void *follow(table_entry *entry, size_t bytes)
{
    void *next = atomic_load_explicit(entry, memory_order_acquire);
    return next ? next : create(entry, bytes);
}

static inline table_entry *page_entry(uintptr_t address)
{
    uintptr_t page = address / PAGE_BYTES;
    table_entry *directory = follow(&directories[page / TABLE_ENTRIES % TABLE_ENTRIES],
                                    TABLE_ENTRIES * sizeof *directory);
    return &directory[page % TABLE_ENTRIES];
}

simt_line *simt_shadow_line(uintptr_t address)
{
    simt_line *page = follow(page_entry(address), PAGE_LINES * sizeof *page);
    return &page[address / SIMT_LINE_BYTES % PAGE_LINES];
}

void simt_shadow_mark_unwritten(uintptr_t start, uintptr_t end)
{
    for (uintptr_t address = start - start % SIMT_LINE_BYTES; address < end;) {
        simt_line *page = atomic_load(page_entry(address));
        if (page)
            page[address / SIMT_LINE_BYTES % PAGE_LINES].written = 0;
        address += page ? SIMT_LINE_BYTES : PAGE_BYTES - address % PAGE_BYTES;
    }
}

void simt_shadow_discard(uintptr_t start, uintptr_t end)
{
    for (uintptr_t number = (start + PAGE_BYTES - 1) / PAGE_BYTES; number < end / PAGE_BYTES;
         number++) {
        table_entry *entry = page_entry(number * PAGE_BYTES);
        simt_line *page = atomic_load(entry);
        if (!page)
            continue;
        atomic_store(entry, NULL);
        for (int i = 0; i < PAGE_LINES; i++)
            if (page[i].capacity > 1)
                free(page[i].footprints);
        free(page);
    }
}

void simt_line_grow(simt_line *line)
{
    if (line->capacity == 0) {
        line->footprints = &line->own_footprint;
        line->capacity = 1;
        return;
    }
    simt_footprint *spilled = line->capacity > 1 ? line->footprints : NULL;
    line->capacity = spilled ? 2 * line->capacity : 4;
    line->footprints = simt_check_resize(spilled, line->capacity * sizeof *spilled);
    if (!spilled)
        line->footprints[0] = line->own_footprint;
}

void simt_line_wait(simt_line *line)
{
    for (unsigned spins = 0; atomic_load_explicit(&line->is_locked, memory_order_relaxed); spins++)
        if (spins > 2000)
            sched_yield();
}
