#include "check/clock.h"

#include "check/log.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 3, FANOUT = 1 << DIGIT_BITS };

struct simt_clock {
    atomic_uint references;
    unsigned height; /* 0 for a leaf. */
    union {
        simt_clock *children[FANOUT];
        uint32_t times[FANOUT];
    };
};

static simt_clock *new_node(unsigned height)
{
    simt_clock *node = simt_check_allocate(sizeof *node);
    atomic_init(&node->references, 1);
    node->height = height;
    return node;
}

static simt_clock *retain(simt_clock *node)
{
    if (node)
        atomic_fetch_add_explicit(&node->references, 1, memory_order_relaxed);
    return node;
}

static void release(simt_clock *node)
{
    if (!node || atomic_fetch_sub_explicit(&node->references, 1, memory_order_acq_rel) != 1)
        return;
    for (int i = 0; node->height && i < FANOUT; i++)
        release(node->children[i]);
    free(node);
}

static unsigned digit(uint64_t key, unsigned height)
{
    return (key >> (DIGIT_BITS * height)) % FANOUT;
}

static bool reaches(const simt_clock *node, uint64_t key)
{
    return key >> (DIGIT_BITS * node->height) < FANOUT;
}

uint32_t simt_clock_get(const simt_clock *clock, uint64_t key)
{
    if (!clock || !reaches(clock, key))
        return 0;
    while (clock && clock->height)
        clock = clock->children[digit(key, clock->height)];
    return clock ? clock->times[digit(key, 0)] : 0;
}

/* A root that is lower than its partner covers only the keys of the partner's first child. */
static simt_clock *child_of(simt_clock *node, unsigned height, int i)
{
    if (node->height == height)
        return node->children[i];
    return i == 0 ? node : NULL;
}

static bool is_same(const simt_clock *a, const simt_clock *b)
{
    return a->height == b->height && memcmp(a->children, b->children, sizeof a->children) == 0;
}

/* Returns a new reference, and to one of its operands where it can. */
static simt_clock *joined(simt_clock *a, simt_clock *b)
{
    if (!a || !b || a == b)
        return retain(a ? a : b);
    unsigned height = a->height > b->height ? a->height : b->height;
    simt_clock *node = new_node(height);
    for (int i = 0; i < FANOUT; i++) {
        if (height)
            node->children[i] = joined(child_of(a, height, i), child_of(b, height, i));
        else
            node->times[i] = a->times[i] > b->times[i] ? a->times[i] : b->times[i];
    }
    if (!is_same(node, a) && !is_same(node, b))
        return node;
    simt_clock *same = retain(is_same(node, b) ? b : a);
    release(node);
    return same;
}

void simt_clock_join(simt_clock **clock, simt_clock *other)
{
    simt_clock *result = joined(*clock, other);
    release(*clock);
    *clock = result;
}

void simt_clock_raise(simt_clock **clock, uint64_t key, uint32_t time)
{
    if (simt_clock_get(*clock, key) >= time)
        return;
    simt_clock *path = new_node(0);
    path->times[digit(key, 0)] = time;
    while (!reaches(path, key)) {
        simt_clock *parent = new_node(path->height + 1);
        parent->children[digit(key, parent->height)] = path;
        path = parent;
    }
    simt_clock_join(clock, path);
    release(path);
}

void simt_clock_clear(simt_clock **clock)
{
    release(*clock);
    *clock = NULL;
}

typedef struct simt_clock_slot {
    uintptr_t address; /* 0 if the slot is free. */
    simt_clock *clock;
} slot;

static slot *slot_of(const simt_clock_table *table, uintptr_t address)
{
    size_t i = (size_t)((address * UINT64_C(0x9E3779B97F4A7C15)) >> 32) % table->capacity;
    while (table->slots[i].address && table->slots[i].address != address)
        i = (i + 1) % table->capacity;
    return &table->slots[i];
}

static void grow(simt_clock_table *table)
{
    simt_clock_table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 8;
    table->slots = simt_check_allocate(table->capacity * sizeof(slot));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].address)
            *slot_of(table, old.slots[i].address) = old.slots[i];
    free(old.slots);
}

simt_clock *simt_clock_table_get(const simt_clock_table *table, uintptr_t address)
{
    return table->count ? slot_of(table, address)->clock : NULL;
}

void simt_clock_table_join(simt_clock_table *table, uintptr_t address, simt_clock *other)
{
    if (2 * table->count >= table->capacity)
        grow(table);
    slot *found = slot_of(table, address);
    table->count += !found->address;
    found->address = address;
    simt_clock_join(&found->clock, other);
}

void simt_clock_table_clear(simt_clock_table *table)
{
    for (size_t i = 0; i < table->capacity; i++)
        release(table->slots[i].clock);
    free(table->slots);
    *table = (simt_clock_table){0};
}
