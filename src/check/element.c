#include "check/element.h"

#include <stdio.h>

const char *simt_action_of(simt_access_kind kind)
{
    if (kind == SIMT_ACCESS_ATOMIC)
        return "updated atomically by";
    return kind < SIMT_ACCESS_ATOMIC ? "read by" : "written by";
}

static int64_t index_in_region(const simt_access *access, uint32_t lane)
{
    const simt_trace_memory *memory = &access->event->memory;
    if (access->region->kind == SIMT_REGION_UNKNOWN)
        return memory->index[lane];
    int64_t offset = (int64_t)(lane_address(memory, lane) - access->region->start);
    int64_t stride = (int64_t)memory->stride;
    return offset / stride - (offset % stride < 0);
}

simt_sighting simt_sight_element(const simt_access *access, simt_fault fault, uint32_t lanes,
                                 char element[SIMT_ELEMENT_TEXT_BYTES])
{
    const simt_trace_event *event = access->event;
    simt_sighting sighting =
        simt_sight(access->block, fault, event, simt_action_of(access->kind), lanes);
    sighting.buffer = access->region->name[0] ? access->region->name : event->site->text;
    sighting.has_index = true;
    sighting.index = index_in_region(access, first_lane(lanes));

    bool is_moved =
        !access->region->name[0] && sighting.index != event->memory.index[first_lane(lanes)];
    bool is_name = !strpbrk(sighting.buffer, " +-*&(") || access->region->name[0];
    long long index = sighting.index;
    if (is_moved)
        snprintf(element, SIMT_ELEMENT_TEXT_BYTES, "element %lld of the buffer behind `%s`", index,
                 sighting.buffer);
    else
        snprintf(element, SIMT_ELEMENT_TEXT_BYTES, is_name ? "%s[%lld]" : "(%s)[%lld]",
                 sighting.buffer, index);
    return sighting;
}

const char *simt_describe_region(const simt_access *access, char text[SIMT_ELEMENT_TEXT_BYTES])
{
    static const char *const nouns[] = {
        [SIMT_REGION_ALLOCATED] = "a simt_malloc buffer",
        [SIMT_REGION_FREED] = "a freed buffer",
        [SIMT_REGION_REGISTERED] = "a registered buffer",
        [SIMT_REGION_SHARED] = "a shared array",
    };
    const simt_region *region = access->region;
    size_t bytes = region->end - region->start, elements = bytes / access->event->memory.stride;
    snprintf(text, SIMT_ELEMENT_TEXT_BYTES, "%s of %zu element%s (%zu bytes)", nouns[region->kind],
             elements, elements == 1 ? "" : "s", bytes);
    return text;
}
