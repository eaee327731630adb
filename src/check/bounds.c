#include "check/bounds.h"

#include "check/element.h"
#include "check/unwritten.h"

#include <stdio.h>

void simt_bounds_declare_shared(simt_checked_block *block, const simt_trace_event *event)
{
    uintptr_t start = (uintptr_t)event->shared.address;
    for (size_t i = 0; i < block->array_count; i++)
        if (block->arrays[i].start == start)
            return;
    if (block->array_count == block->array_capacity) {
        block->array_capacity = 2 * block->array_capacity + 4;
        block->arrays =
            simt_check_resize(block->arrays, block->array_capacity * sizeof *block->arrays);
    }
    const simt_shared_array *declared = event->shared.array;
    const char *name = declared ? declared->site.text : event->site->text;
    simt_region *array = &block->arrays[block->array_count++];
    *array = (simt_region){
        .start = start,
        .end = start + (declared ? declared->bytes : block->launch->dynamic_shared_bytes),
        .kind = SIMT_REGION_SHARED,
        .starts_unwritten = true};
    if (name)
        memcpy(array->name, name, strnlen(name, sizeof array->name - 1));
    simt_unwritten_fill(array);
}

const simt_region *simt_bounds_nearest_array(const simt_checked_block *block, uintptr_t pointer)
{
    const simt_region *nearest = NULL;
    uintptr_t least = UINTPTR_MAX;
    for (size_t i = 0; i < block->array_count; i++) {
        const simt_region *array = &block->arrays[i];
        if (pointer >= array->start && pointer < array->end)
            return array;
        uintptr_t distance = pointer < array->start ? array->start - pointer : pointer - array->end;
        if (distance < least) {
            least = distance;
            nearest = array;
        }
    }
    return nearest;
}

static void report_refusal(const simt_access *access, simt_fault fault, uint32_t lanes)
{
    static const char *const nouns[] = {[SIMT_TRACE_LOAD] = "read of",
                                        [SIMT_TRACE_STORE] = "write to",
                                        [SIMT_TRACE_ATOMIC] = "atomic on"};
    const simt_trace_memory *memory = &access->event->memory;
    const char *noun = nouns[access->event->kind];
    char element[SIMT_ELEMENT_TEXT_BYTES], region[SIMT_ELEMENT_TEXT_BYTES];
    simt_sighting sighting = simt_sight_element(access, fault, lanes, element);
    if (fault == SIMT_FAULT_OUT_OF_BOUNDS &&
        access->region->start == (uintptr_t)access->block->block->dynamic_shared)
        sighting.further_fix = "the size of SHARED_DYNAMIC is the launch's third value, in bytes: "
                               "(grid, block, bytes)";
    if (fault == SIMT_FAULT_MISALIGNED)
        simt_log(&sighting, "misaligned %s %s: its address is %d past a multiple of %d", noun,
                 element, (int)(lane_address(memory, first_lane(lanes)) % (unsigned)memory->bytes),
                 memory->bytes);
    else if (fault == SIMT_FAULT_NULL_POINTER)
        simt_log(&sighting, "out-of-bounds %s %s, through a null pointer", noun, element);
    else
        simt_log(&sighting, "%s %s %s, in %s",
                 fault == SIMT_FAULT_USE_AFTER_FREE ? "use after free:" : "out-of-bounds", noun,
                 element, simt_describe_region(access, region));
}

static uint32_t lanes_outside(const simt_access *access)
{
    const simt_trace_memory *memory = &access->event->memory;
    uint32_t outside = 0;
    EACH_LANE (lane, access->event->active)
        if (!simt_is_inside(access->region, lane_address(memory, lane), (unsigned)memory->bytes))
            outside |= lane_bit(lane);
    return outside;
}

uint32_t simt_bounds_bad_lanes(const simt_access *access)
{
    const simt_trace_memory *memory = &access->event->memory;
    uint32_t bad = lanes_outside(access);
    EACH_LANE (lane, access->event->active)
        if (access->region->kind == SIMT_REGION_FREED ||
            !simt_is_aligned(lane_address(memory, lane), (unsigned)memory->bytes))
            bad |= lane_bit(lane);
    return bad;
}

uint32_t simt_bounds_refuse(const simt_access *access)
{
    if (access->region->kind == SIMT_REGION_FREED) {
        report_refusal(access, SIMT_FAULT_USE_AFTER_FREE, access->event->active);
        return access->event->active;
    }
    uint32_t outside = lanes_outside(access);
    uint32_t misaligned = simt_bounds_bad_lanes(access) & ~outside;
    bool is_known = access->region->kind != SIMT_REGION_UNKNOWN;
    if (outside)
        report_refusal(access, is_known ? SIMT_FAULT_OUT_OF_BOUNDS : SIMT_FAULT_NULL_POINTER,
                       outside);
    if (misaligned)
        report_refusal(access, SIMT_FAULT_MISALIGNED, misaligned);
    return outside | misaligned;
}

uint32_t simt_bounds_check_local(const simt_checked_block *block, const simt_trace_event *event)
{
    const simt_trace_memory *memory = &event->memory;
    uint32_t outside = 0;
    EACH_LANE (lane, event->active)
        if (memory->length && (uint64_t)memory->index[lane] >= memory->length)
            outside |= lane_bit(lane);
    if (outside) {
        simt_sighting sighting =
            simt_sight(block, SIMT_FAULT_OUT_OF_BOUNDS, event, "accessed by", outside);
        sighting.buffer = event->site->text;
        sighting.has_index = true;
        sighting.index = memory->index[first_lane(outside)];
        simt_log(&sighting,
                 "out-of-bounds access to %s[%lld], in a per-thread array of %zu elements",
                 sighting.buffer, (long long)sighting.index, memory->length);
    }
    return event->active & ~outside;
}
