#include "check/access.h"

#include "check/bounds.h"
#include "check/element.h"
#include "check/order.h"
#include "check/races.h"
#include "check/runs.h"
#include "check/unwritten.h"

static inline bool is_contiguous(const simt_footprint *footprint)
{
    uint32_t lanes = footprint->lanes;
    return footprint->stride == footprint->size && !((lanes + (lanes & -lanes)) & lanes);
}

static inline simt_byte_set bytes_of(const simt_footprint *footprint)
{
    uint32_t first = first_lane(footprint->lanes), count = last_lane(footprint->lanes) - first + 1;
    if (!footprint->stride)
        return simt_footprint_bytes(footprint, first);
    if (is_contiguous(footprint))
        return simt_byte_range(simt_footprint_offset(footprint, first), count * footprint->size);
    simt_byte_set bytes = 0;
    EACH_LANE (lane, footprint->lanes)
        bytes |= simt_footprint_bytes(footprint, lane);
    return bytes;
}

static __attribute__((noinline)) void check_written(const simt_access *access, simt_line *line,
                                                    uintptr_t address,
                                                    const simt_footprint *footprint)
{
    const simt_trace_event *event = access->event;
    bool reads = event->kind == SIMT_TRACE_LOAD || (event->kind == SIMT_TRACE_ATOMIC &&
                                                    event->memory.operation != SIMT_TRACE_EXCHANGE);
    /* A store to part of a word would leave too little of the pattern to judge by later. */
    if (reads || footprint->size < 4)
        simt_unwritten_survey(access->region, line, address);
    simt_byte_set unwritten = footprint->bytes & ~line->written;
    if (reads && unwritten) {
        char element[SIMT_ELEMENT_TEXT_BYTES], region[SIMT_ELEMENT_TEXT_BYTES];
        simt_sighting sighting = simt_sight_element(
            access, SIMT_FAULT_UNWRITTEN, simt_footprint_lanes(footprint, unwritten), element);
        simt_log(&sighting, "read of uninitialized %s, in %s", element,
                 simt_describe_region(access, region));
    }
    if (event->kind != SIMT_TRACE_LOAD)
        line->written |= footprint->bytes;
}

static void copy_element(void *to, const void *from, unsigned size)
{
    /* One instruction each, since another worker may be polling. */
    if (size == 4)
        memcpy(to, from, 4);
    else if (size == 8)
        memcpy(to, from, 8);
    else if (size == 2)
        memcpy(to, from, 2);
    else
        memcpy(to, from, 1);
}

/* The checker stores while it holds the line, so that the memory always has the value of the latest
 * footprint. That is how a racing store is seen to change nothing. */
static void store(const simt_access *access, uintptr_t address, const simt_footprint *footprint)
{
    const simt_trace_values *values = &access->event->memory.stored;
    if (is_contiguous(footprint) && footprint->size == values->bytes &&
        access->kind == SIMT_ACCESS_WRITE) {
        uint32_t first = first_lane(footprint->lanes);
        memcpy(pointer_to(address + simt_footprint_offset(footprint, first)),
               lane_bytes(values, first),
               (last_lane(footprint->lanes) - first + 1) * (size_t)footprint->size);
        return;
    }
    EACH_LANE (lane, footprint->stride ? footprint->lanes : lane_bit(last_lane(footprint->lanes)))
        copy_element(pointer_to(address + simt_footprint_offset(footprint, lane)),
                     lane_bytes(values, lane), footprint->size);
}

static inline void check_line(const simt_access *access, uintptr_t address, run r)
{
    const simt_checked_block *block = access->block;
    simt_footprint footprint = {.site = access->event->site,
                                .block = block->number,
                                .time = access->time,
                                .lanes = r.lanes,
                                .origin = (int16_t)(r.origin - address),
                                .worker = (uint16_t)block->worker,
                                .stride = (uint8_t)r.stride,
                                .size = (uint8_t)access->event->memory.bytes,
                                .warp = (uint8_t)access->event->warp,
                                .kind = (uint8_t)access->kind};
    footprint.bytes = bytes_of(&footprint);

    simt_line *line = simt_shadow_line(address);
    bool is_shared = access->region->kind == SIMT_REGION_SHARED;
    uint64_t era = is_shared ? block->shared_era : block->launch->era;
    if (!is_shared)
        simt_line_lock(line);
    if (line->era != era) {
        line->era = era;
        line->count = 0;
        line->touched = line->settled = 0;
    }
    if (access->region->starts_unwritten && (footprint.bytes & ~line->written))
        check_written(access, line, address, &footprint);
    simt_races_check(access, line, address, &footprint);
    if (access->event->kind == SIMT_TRACE_STORE)
        store(access, address, &footprint);
    if (!is_shared)
        simt_line_unlock(line);
}

static void check_colliding_lanes(const simt_access *access, uint32_t lanes)
{
    const simt_trace_memory *memory = &access->event->memory;
    const void *first = lane_bytes(&memory->stored, first_lane(lanes));
    EACH_LANE (lane, lanes) {
        if (memcmp(first, lane_bytes(&memory->stored, lane), (size_t)memory->bytes) != 0) {
            char element[SIMT_ELEMENT_TEXT_BYTES];
            simt_sighting sighting =
                simt_sight_element(access, SIMT_FAULT_COLLIDING_LANES, lanes, element);
            simt_log(&sighting, "lanes of one warp store different values to %s", element);
            return;
        }
    }
}

/* If the address is bad, the fault must come while no line is held. */
static void probe(const simt_access *access, uintptr_t address, uint32_t lanes)
{
    const simt_trace_event *event = access->event;
    access->block->latest_wild_access = (simt_actor){event->site, simt_action_of(access->kind),
                                                     access->block->number, event->warp, lanes};
    if (event->kind == SIMT_TRACE_LOAD)
        __atomic_load_n((volatile char *)pointer_to(address), __ATOMIC_RELAXED);
    else
        __atomic_fetch_xor((volatile char *)pointer_to(address), 0, __ATOMIC_RELAXED);
    access->block->latest_wild_access.site = NULL;
}

static void check_run(const simt_access *access, run r)
{
    if (!r.stride && access->event->kind == SIMT_TRACE_STORE)
        check_colliding_lanes(access, r.lanes);
    while (r.lanes) {
        uintptr_t start = run_address(r, first_lane(r.lanes));
        uintptr_t address = start - start % SIMT_LINE_BYTES, end = address + SIMT_LINE_BYTES;
        uint32_t lanes = r.lanes;
        if (r.stride && run_address(r, last_lane(lanes)) >= end)
            lanes &= lanes_up_to((uint32_t)(end - 1 - r.origin) / r.stride);
        if (access->region->kind == SIMT_REGION_UNKNOWN ||
            access->region->kind == SIMT_REGION_REGISTERED)
            probe(access, start, lanes);
        check_line(access, address, (run){r.origin, lanes, r.stride});
        r.lanes &= ~lanes;
    }
}

static simt_access_kind kind_of(const simt_checked_warp *warp, const simt_trace_event *event)
{
    if (event->kind == SIMT_TRACE_ATOMIC)
        return SIMT_ACCESS_ATOMIC;
    if (event->kind == SIMT_TRACE_LOAD)
        return event->memory.is_volatile ? SIMT_ACCESS_VOLATILE_READ : SIMT_ACCESS_READ;
    if (!event->memory.is_volatile)
        return SIMT_ACCESS_WRITE;
    run first = next_run(&event->memory, event->active);
    bool has_one_address =
        first.lanes == event->active && (!first.stride || !has_several_lanes(first.lanes));
    return has_one_address && warp->fenced[SIMT_SCOPE_BLOCK] ? SIMT_ACCESS_FLAG_WRITE
                                                             : SIMT_ACCESS_VOLATILE_WRITE;
}

static bool is_valid(const simt_access *access, run r)
{
    const simt_region *region = access->region;
    unsigned bytes = (unsigned)access->event->memory.bytes;
    uintptr_t first = run_address(r, first_lane(r.lanes));
    unsigned span = (last_lane(r.lanes) - first_lane(r.lanes)) * r.stride + bytes;
    return simt_is_inside(region, first, span) && simt_is_aligned(r.origin | r.stride, bytes) &&
           region->kind != SIMT_REGION_FREED;
}

/* Most scattered lookups in a shared table, or additions to one, find their element settled. */
static uint32_t without_settled_lanes(const simt_access *access, uint32_t lanes)
{
    const simt_trace_memory *memory = &access->event->memory;
    unsigned bytes = (unsigned)memory->bytes;
    uint32_t settled = 0;
    EACH_LANE (lane, lanes) {
        uintptr_t address = lane_address(memory, lane);
        if (!simt_is_inside(access->region, address, bytes) || !simt_is_aligned(address, bytes))
            return lanes;
        const simt_line *line = simt_shadow_line(address);
        simt_byte_set element = simt_byte_range(address % SIMT_LINE_BYTES, bytes);
        if (line->era == access->block->shared_era && line->settled_kind == access->kind &&
            !(element & ~(line->settled & line->written)))
            settled |= lane_bit(lane);
    }
    return lanes & ~settled;
}

/* Checks those of the lanes that may access memory. Returns whether that is all of them. */
static bool check_lanes(const simt_access *access, uint32_t lanes)
{
    bool may_be_settled =
        access->region->kind == SIMT_REGION_SHARED && access->event->kind != SIMT_TRACE_STORE;
    bool are_valid = true;
    while (lanes) {
        run r = next_run(&access->event->memory, lanes);
        lanes &= ~r.lanes;
        if (is_valid(access, r)) {
            check_run(access, r);
        } else {
            are_valid = false;
            EACH_LANE (lane, r.lanes & ~simt_bounds_bad_lanes(access))
                check_run(access, next_run(&access->event->memory, lane_bit(lane)));
        }
        if (lanes && may_be_settled && last_lane(r.lanes) - first_lane(r.lanes) < 2) {
            lanes = without_settled_lanes(access, lanes);
            may_be_settled = false;
        }
    }
    return are_valid;
}

/* A plain C array of the kernel's is the warp's own, and the next warp reuses its address. */
static bool is_on_stack(const simt_checked_warp *warp, uintptr_t address)
{
    return address > (uintptr_t)__builtin_frame_address(0) && address < (uintptr_t)warp->stack_top;
}

uint32_t simt_check_access(simt_checked_block *block, const simt_trace_event *event)
{
    const simt_trace_memory *memory = &event->memory;
    simt_checked_warp *warp = &block->warps[event->warp];
    uint32_t lanes = event->active;
    if (is_on_stack(warp, (uintptr_t)memory->base))
        return lanes;
    simt_access access = {block,
                          warp,
                          event,
                          simt_bounds_of(block, (uintptr_t)memory->base),
                          kind_of(warp, event),
                          block->now};

    /* A volatile store is made below, and its readers must find it published. */
    if (access.kind >= SIMT_ACCESS_ATOMIC && access.kind != SIMT_ACCESS_WRITE)
        simt_order_release(block, event, lanes);
    if (!check_lanes(&access, lanes))
        lanes &= ~simt_bounds_refuse(&access);

    if (access.kind == SIMT_ACCESS_ATOMIC && lanes)
        warp->latest_atomic = lane_address(memory, first_lane(lanes));
    if (access.kind == SIMT_ACCESS_ATOMIC || access.kind == SIMT_ACCESS_VOLATILE_READ)
        simt_order_note_read(warp, event, lanes);
    return event->kind == SIMT_TRACE_STORE ? 0 : lanes;
}
