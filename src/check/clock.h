/* Vector clocks: maps from a key to a time, with 0 for the keys that they lack.
 *
 * A chain of a million blocks makes a million clocks of up to a million entries. So a clock is an
 * immutable, reference-counted trie that shares what it has in common with those it came from, and
 * a join costs only as much as its operands differ. NULL is the empty clock. */
#ifndef SIMT_CHECK_CLOCK_H
#define SIMT_CHECK_CLOCK_H

#include <stddef.h>
#include <stdint.h>

typedef struct simt_clock simt_clock;

uint32_t simt_clock_get(const simt_clock *clock, uint64_t key);

/* These replace the reference in `*clock` with one to the result. */
void simt_clock_raise(simt_clock **clock, uint64_t key, uint32_t time);
void simt_clock_join(simt_clock **clock, simt_clock *other);
void simt_clock_clear(simt_clock **clock);

/* A clock for each of some addresses. Zero is the empty table. */
typedef struct simt_clock_table {
    struct simt_clock_slot *slots;
    size_t count, capacity;
} simt_clock_table;

simt_clock *simt_clock_table_get(const simt_clock_table *table, uintptr_t address);
void simt_clock_table_join(simt_clock_table *table, uintptr_t address, simt_clock *other);
void simt_clock_table_clear(simt_clock_table *table);

#endif
