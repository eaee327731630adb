#include "check/access.h"

#include "check/bounds.h"
#include "check/element.h"
#include "check/order.h"
#include "check/races.h"
#include "check/runs.h"
#include "check/unwritten.h"

static inline simt_byte_set bytes_of(const simt_footprint *footprint)
{
    uint32_t first = first_lane(footprint->lanes), count = last_lane(footprint->lanes) - first + 1;
    if (!footprint->stride)
        return simt_footprint_bytes(footprint, first);
    if (footprint->stride == footprint->size && footprint->lanes >> first == lanes_up_to(count - 1))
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
    if (footprint->lanes == UINT32_MAX && footprint->stride == 4 && footprint->size == 4 &&
        access->kind == SIMT_ACCESS_WRITE) {
        memcpy(pointer_to(address), values->lanes, SIMT_LINE_BYTES);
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

static inline void check_run(const simt_access *access, run r)
{
    if (!r.stride && access->event->kind == SIMT_TRACE_STORE)
        check_colliding_lanes(access, r.lanes);
    while (r.lanes) {
        uintptr_t start = run_address(r, first_lane(r.lanes));
        uintptr_t address = start - start % SIMT_LINE_BYTES, end = address + SIMT_LINE_BYTES;
        uint32_t lanes = r.lanes;
        if (run_address(r, last_lane(lanes)) >= end)
            lanes &= lanes_up_to((uint32_t)(end - 1 - r.origin) / r.stride);
        if (access->region->kind == SIMT_REGION_UNKNOWN ||
            access->region->kind == SIMT_REGION_REGISTERED)
            probe(access, start, lanes);
        check_line(access, address, (run){lanes, r.origin, r.stride});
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

static int split_into_runs(const simt_trace_memory *memory, uint32_t lanes,
                           run runs[SIMT_WARP_SIZE])
{
    int count = 0;
    for (; lanes; lanes &= ~runs[count++].lanes)
        runs[count] = next_run(memory, lanes);
    return count;
}

static bool are_valid(const simt_access *access, const run *runs, int count)
{
    unsigned bytes = (unsigned)access->event->memory.bytes;
    for (const run *r = runs; r != runs + count; r++)
        if (!simt_is_inside(access->region, run_address(*r, first_lane(r->lanes)), bytes) ||
            !simt_is_inside(access->region, run_address(*r, last_lane(r->lanes)), bytes) ||
            !simt_is_aligned(r->origin | r->stride, bytes))
            return false;
    return access->region->kind != SIMT_REGION_FREED;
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

    run runs[SIMT_WARP_SIZE];
    int count = split_into_runs(memory, lanes, runs);
    if (!are_valid(&access, runs, count)) {
        lanes &= ~simt_bounds_refuse(&access);
        count = split_into_runs(memory, lanes, runs);
    }

    /* A volatile store is made below, and its readers must find it published. */
    bool is_volatile_store = event->kind == SIMT_TRACE_STORE && memory->is_volatile;
    bool releases = lanes && (is_volatile_store || event->kind == SIMT_TRACE_ATOMIC);
    if (releases)
        simt_order_release(block, event, lanes);
    for (int i = 0; i < count; i++)
        check_run(&access, runs[i]);

    if (access.kind == SIMT_ACCESS_ATOMIC && lanes)
        warp->latest_atomic = lane_address(memory, first_lane(lanes));
    if (access.kind == SIMT_ACCESS_ATOMIC || access.kind == SIMT_ACCESS_VOLATILE_READ)
        simt_order_note_read(warp, event, lanes);
    return event->kind == SIMT_TRACE_STORE ? 0 : lanes;
}
