#include "check/waiting.h"

#include "check/sites.h"
#include "runtime/observer.h"
#include "runtime/platform.h"

/* Someone else might release the lock after all, and is given this long to. */
enum { SPIN_ATTEMPTS = 100000, SPIN_NANOSECONDS = 1000000000 };

static uint64_t value_at(uintptr_t address, int bytes)
{
    uint64_t value = 0;
    memcpy(&value, pointer_to(address), (size_t)bytes);
    return value;
}

static bool lane_has_value(const simt_trace_values *values, uint32_t lane, uint64_t value,
                           int bytes)
{
    return values->lanes && values->bytes >= bytes &&
           memcmp(lane_bytes(values, lane), &value, (size_t)bytes) == 0;
}

void simt_poll_begin(simt_poll_watch *watch, const simt_trace_event *load, uint32_t lanes)
{
    uint32_t lane = first_lane(lanes);
    uintptr_t address = lane_address(&load->memory, lane);
    if (watch->site == load->site && watch->address == address)
        simt_site_note_use(load->site, SIMT_LOAD_AWAITED);
    *watch = (simt_poll_watch){load->site,         address,
                               SIMT_POLL_LOADED,   lane,
                               load->memory.bytes, value_at(address, load->memory.bytes)};
}

void simt_poll_follow(simt_poll_watch *watch, const simt_trace_event *event)
{
    bool is_fresh = watch->stage == SIMT_POLL_LOADED;
    bool is_test = event->kind == SIMT_TRACE_IF || event->kind == SIMT_TRACE_VOTE;
    watch->stage = SIMT_POLL_IDLE;
    if (event->kind == SIMT_TRACE_LOOP_TEST) {
        simt_site_note_use(watch->site, is_fresh ? SIMT_LOAD_AWAITED : SIMT_LOAD_KEPT);
    } else if (is_fresh && is_test && event->site->line == watch->site->line) {
        simt_site_note_use(watch->site, SIMT_LOAD_AWAITED);
    } else if (is_fresh && event->kind == SIMT_TRACE_SET) {
        if (lane_has_value(&event->assignment, watch->lane, watch->value, watch->bytes))
            watch->stage = SIMT_POLL_KEPT;
        else
            simt_site_note_use(watch->site, SIMT_LOAD_COMBINED);
    }
}

/* A lane that has left the loop, and whose own value is in the lock that `waiter` wants. */
static uint32_t find_holder(const simt_lock_watch *watch, const simt_trace_memory *memory,
                            uint32_t lanes, uint32_t waiter)
{
    uintptr_t address = lane_address(memory, waiter);
    EACH_LANE (lane, watch->lanes & ~lanes)
        if (watch->addresses[lane] == address &&
            watch->operands[lane] == value_at(address, memory->bytes))
            return lane_bit(lane);
    return 0;
}

static __attribute__((noreturn)) void report_deadlock(simt_checked_block *block,
                                                      const simt_trace_event *atomic,
                                                      uint32_t lanes, uint32_t holder)
{
    simt_sighting sighting = simt_sight(block, SIMT_FAULT_DEADLOCK, atomic, "retried by", lanes);
    sighting.buffer = atomic->site->text;
    sighting.actors[1] =
        (simt_actor){atomic->site, "the lock is held by", block->number, atomic->warp, holder};
    simt_log(&sighting, "spin lock contended within a warp: its holder cannot leave the loop "
                        "before the lanes that wait for it");
    block->launch->is_failure_explained = true;
    simt_observer_abandon(block->block, "a spin lock is contended within a warp");
}

void simt_spin_watch(simt_checked_block *block, const simt_trace_event *atomic, uint32_t lanes)
{
    simt_lock_watch *watch = &block->warps[atomic->warp].spin;
    const simt_trace_memory *memory = &atomic->memory;
    if (memory->operation == SIMT_TRACE_UPDATE) {
        watch->site = NULL;
        return;
    }
    if (watch->site != atomic->site || (lanes & ~watch->lanes)) {
        watch->site = atomic->site;
        watch->lanes = lanes;
        watch->attempts = 0;
        EACH_LANE (lane, lanes) {
            watch->addresses[lane] = lane_address(memory, lane);
            watch->operands[lane] = lane_bits(&memory->stored, lane);
        }
        return;
    }

    uint32_t holder = 0;
    EACH_LANE (waiter, lanes)
        holder = holder ? holder : find_holder(watch, memory, lanes, waiter);
    if (!holder)
        watch->attempts = 0;
    else if (watch->attempts++ == 0)
        watch->since = simt_platform_nanoseconds();
    else if (watch->attempts > SPIN_ATTEMPTS &&
             simt_platform_nanoseconds() - watch->since > SPIN_NANOSECONDS)
        report_deadlock(block, atomic, lanes, holder);
}
