/* A line keeps every access that no later one stands for, so the order of the run does not matter.
 * Two rules keep that list short, however many threads read a byte:
 *
 * - An access supersedes those that are ordered before it. What races with them races with it.
 * - An access is left out if an earlier one of its kind is stranded: its warp has reached the next
 *   barrier, or its block has ended, without publishing it. What races with the new access then
 *   races with the stranded one. */
#include "check/races.h"

#include "check/element.h"
#include "check/order.h"

/* Once this many other blocks have unordered accesses to a byte, further ones are kept only until
 * they are published. */
enum { MAX_PUBLISHED_ACCESSES = 16 };

#define KIND(name) (1U << SIMT_ACCESS_##name)

/* A volatile access is a relaxed atomic to the hardware, and may signal to an atomic or a flag.
 * Two volatile accesses to data still need ordering. */
static const unsigned conflicts[] = {
    [SIMT_ACCESS_READ] = KIND(ATOMIC) | KIND(FLAG_WRITE) | KIND(VOLATILE_WRITE) | KIND(WRITE),
    [SIMT_ACCESS_VOLATILE_READ] = KIND(VOLATILE_WRITE) | KIND(WRITE),
    [SIMT_ACCESS_ATOMIC] = KIND(READ) | KIND(WRITE),
    [SIMT_ACCESS_FLAG_WRITE] = KIND(READ) | KIND(WRITE),
    [SIMT_ACCESS_VOLATILE_WRITE] =
        KIND(READ) | KIND(VOLATILE_READ) | KIND(VOLATILE_WRITE) | KIND(WRITE),
    [SIMT_ACCESS_WRITE] = ~0U,
};

typedef struct comparison {
    const simt_access *access;
    const simt_footprint *fresh;
    uintptr_t address;
    simt_byte_set contested; /* Has an access of a conflicting kind, ordered or not. */
    simt_byte_set redundant; /* The fresh access need not be kept. */
    simt_byte_set settled;   /* Nor any other of its kind, for the rest of the era. */
    simt_byte_set by_other_lane;
    unsigned other_blocks;
} comparison;

static bool is_store(unsigned kind)
{
    return kind >= SIMT_ACCESS_VOLATILE_WRITE;
}

static bool is_same_warp(const simt_footprint *a, const simt_footprint *b)
{
    return a->block == b->block && a->warp == b->warp;
}

/* The bytes of `overlap` that different lanes accessed without a __syncwarp in between. */
static simt_byte_set unordered_in_warp(const simt_checked_warp *warp, const simt_footprint *old,
                                       const simt_footprint *fresh, simt_byte_set overlap)
{
    if (old->time <= warp->synced_time)
        return 0;
    if (old->stride && old->stride == fresh->stride && old->size == fresh->size) {
        if (old->origin == fresh->origin)
            return 0;
        if (warp->part_time < old->time)
            return overlap;
    }
    if (!old->stride && !fresh->stride) {
        /* Lanes that all stored one value may each take it for their own. */
        bool is_own = is_store(old->kind) && !(fresh->lanes & ~old->lanes);
        bool is_again = old->kind == fresh->kind && !(old->lanes & ~fresh->lanes);
        if (is_own || is_again)
            return 0;
    }
    simt_byte_set unordered = 0;
    unsigned size = old->size < fresh->size ? old->size : fresh->size;
    for (simt_byte_set rest = overlap; rest;) {
        unsigned byte = simt_first_byte(rest);
        simt_byte_set element = simt_byte_range(byte - byte % size, size) & rest;
        uint32_t earlier = simt_footprint_lanes_at(old, byte);
        uint32_t later = simt_footprint_lanes_at(fresh, byte);
        bool is_own = is_store(old->kind) && !(later & ~earlier);
        if (!is_own && simt_order_unsynced_lanes(warp, earlier, old->time, later))
            unordered |= element;
        rest &= ~element;
    }
    return unordered;
}

/* The thread that drew the last ticket resets the counter. The earlier tickets precede its own. */
static bool is_counter_reset(const comparison *c, const simt_footprint *old, simt_byte_set overlap)
{
    return old->kind == SIMT_ACCESS_ATOMIC && c->fresh->kind == SIMT_ACCESS_WRITE &&
           c->fresh->bytes == simt_footprint_bytes(c->fresh, first_lane(c->fresh->lanes)) &&
           c->access->warp->latest_atomic == c->address + simt_first_byte(overlap);
}

static simt_byte_set unordered_bytes(const comparison *c, const simt_footprint *old,
                                     simt_byte_set overlap)
{
    const simt_checked_warp *warp = c->access->warp;
    if (old->block == c->fresh->block && old->time <= c->access->block->barrier_time)
        return 0;
    if ((warp->known && simt_clock_covers(warp->known, old)) || is_counter_reset(c, old, overlap))
        return 0;
    return is_same_warp(old, c->fresh) ? unordered_in_warp(warp, old, c->fresh, overlap) : overlap;
}

/* Storing the value that is already there is harmless in either order. */
static simt_byte_set changed_bytes(const comparison *c, simt_byte_set bytes)
{
    const simt_footprint *fresh = c->fresh;
    simt_byte_set changed = 0;
    EACH_LANE (lane, simt_footprint_lanes(fresh, bytes))
        if (memcmp(pointer_to(c->address + simt_footprint_offset(fresh, lane)),
                   lane_bytes(&c->access->event->memory.stored, lane), fresh->size) != 0)
            changed |= simt_footprint_bytes(fresh, lane);
    return changed & bytes;
}

static simt_fault fault_between(const comparison *c, const simt_footprint *old)
{
    if (is_same_warp(old, c->fresh))
        return old->site == c->fresh->site && old->time == c->fresh->time && is_store(old->kind)
                   ? SIMT_FAULT_COLLIDING_LANES
                   : SIMT_FAULT_WARP_HAZARD;
    if (c->access->region->kind == SIMT_REGION_SHARED)
        return SIMT_FAULT_SHARED_RACE;
    return old->block == c->fresh->block ? SIMT_FAULT_RACE_IN_BLOCK
                                         : SIMT_FAULT_RACE_BETWEEN_BLOCKS;
}

static __attribute__((cold)) void report(const comparison *c, const simt_footprint *old,
                                         simt_byte_set bytes)
{
    const simt_footprint *fresh = c->fresh;
    char element[SIMT_ELEMENT_TEXT_BYTES];
    uint32_t lanes = simt_footprint_lanes(fresh, bytes);
    uint32_t old_lanes = simt_footprint_lanes(old, bytes);
    if (is_same_warp(old, fresh) && !old->stride && !has_several_lanes(lanes))
        old_lanes = simt_order_unsynced_lanes(c->access->warp, old_lanes, old->time, lanes);
    simt_fault fault = fault_between(c, old);
    simt_sighting sighting = simt_sight_element(c->access, fault, lanes, element);
    sighting.actors[1] =
        (simt_actor){old->site, simt_action_of(old->kind), old->block, old->warp, old_lanes};
    if ((1U << old->kind | 1U << fresh->kind) == (KIND(READ) | KIND(ATOMIC)))
        sighting.further_fix = "or, if an old value will do, LOAD through a volatile pointer";

    const char *space = c->access->region->kind == SIMT_REGION_SHARED ? "shared" : "global";
    if (is_same_warp(old, fresh)) {
        simt_log(&sighting, "lanes of one warp access %s in %s memory without __syncwarp", element,
                 space);
        return;
    }
    if (old->kind == SIMT_ACCESS_VOLATILE_READ && fresh->kind == SIMT_ACCESS_VOLATILE_WRITE)
        sighting.unless_polling = old->site;
    if (fresh->kind == SIMT_ACCESS_VOLATILE_READ && old->kind == SIMT_ACCESS_VOLATILE_WRITE)
        sighting.unless_polling = fresh->site;
    simt_log(&sighting, "data race between %s on %s in %s memory",
             old->block == fresh->block ? "warps" : "blocks", element, space);
}

/* Two different lanes cannot both be the lane of a later access, so a third adds nothing. */
static void weigh_own_warp(comparison *c, const simt_footprint *old, simt_byte_set bytes)
{
    const simt_checked_warp *warp = c->access->warp;
    if (old->time <= warp->part_time || old->time <= warp->published_time)
        return;
    c->redundant |= old->stride ? bytes & c->by_other_lane : bytes;
    c->by_other_lane |= bytes;
}

static void weigh_other_warp(comparison *c, const simt_footprint *old, simt_byte_set bytes)
{
    const simt_checked_warp *other = &c->access->block->warps[old->warp];
    if (!other->is_parked || old->time <= other->published_time)
        return;
    c->redundant |= bytes;
    if (c->access->region->kind == SIMT_REGION_SHARED)
        c->settled |= bytes;
}

/* Returns whether the old access may be forgotten. */
static bool weigh_other_block(comparison *c, const simt_footprint *old, simt_byte_set bytes)
{
    simt_checked_launch *launch = c->access->block->launch;
    /* In this order: a block that is seen to have ended has done all of its publishing. */
    bool has_ended = launch->running[old->worker] != old->block + 1;
    if (launch->has_fenced) {
        if (++c->other_blocks <= MAX_PUBLISHED_ACCESSES)
            return false;
        if (simt_order_is_published(launch, old))
            return true;
    }
    if (has_ended) {
        c->redundant |= bytes;
        c->settled |= bytes;
    }
    return false;
}

/* Returns the bytes of the old access that no longer need keeping. */
static simt_byte_set compare(comparison *c, const simt_footprint *old, simt_byte_set overlap)
{
    unsigned kind = c->fresh->kind;
    simt_byte_set unordered = unordered_bytes(c, old, overlap);
    simt_byte_set spent = old->kind == kind || kind == SIMT_ACCESS_WRITE ? overlap & ~unordered : 0;

    if (conflicts[kind] >> old->kind & 1) {
        c->contested |= overlap;
        bool are_stores = is_store(kind) && is_store(old->kind);
        simt_byte_set racing = unordered && are_stores ? changed_bytes(c, unordered) : unordered;
        if (racing)
            report(c, old, racing);
        if (are_stores) {
            spent |= racing;
            unordered &= ~racing;
        }
    }
    if (!unordered || old->kind != kind)
        return spent;

    if (is_same_warp(old, c->fresh))
        weigh_own_warp(c, old, unordered);
    else if (old->block == c->fresh->block)
        weigh_other_warp(c, old, unordered);
    else if (weigh_other_block(c, old, unordered))
        return overlap;
    return spent;
}

void simt_races_compare(const simt_access *access, simt_line *line, uintptr_t address,
                        simt_footprint *fresh)
{
    comparison c = {.access = access, .fresh = fresh, .address = address};
    simt_byte_set bytes = fresh->bytes;
    for (simt_footprint *old = line->footprints, *end = old + line->count; old != end;) {
        simt_byte_set overlap = old->bytes & bytes;
        if (overlap && !(old->bytes &= ~compare(&c, old, overlap))) {
            *old = *--end;
            line->count--;
        } else {
            old++;
        }
    }

    c.settled &= ~c.contested;
    if (fresh->kind == line->settled_kind) {
        line->settled |= c.settled;
    } else if (c.settled) {
        line->settled = c.settled;
        line->settled_kind = fresh->kind;
    } else {
        line->settled &= ~bytes;
    }
    fresh->bytes &= ~c.redundant;
    if (fresh->bytes)
        simt_races_keep(line, fresh);
}
