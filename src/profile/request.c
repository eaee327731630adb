#include "profile/request.h"

#include <string.h>

static uint64_t first_index(const simt_trace_event *event)
{
    return (uint64_t)event->memory.index[__builtin_ctz(event->active)];
}

static uint64_t first_address(const simt_trace_event *event)
{
    return (uintptr_t)event->memory.base + first_index(event) * event->memory.stride;
}

static simt_space space_of(const simt_block *block, const simt_trace_event *event)
{
    bool is_shared = first_address(event) - (uintptr_t)block->arena < SIMT_ARENA_BYTES;
    return is_shared ? SIMT_SPACE_SHARED : SIMT_SPACE_GLOBAL;
}

void simt_request_of_event(simt_request *request, const simt_block *block,
                           const simt_trace_event *event)
{
    const simt_trace_memory *memory = &event->memory;
    request->site = event->site;
    request->kind = event->kind;
    request->space = space_of(block, event);
    request->active = event->active;
    request->bytes = memory->bytes;
    request->stride = memory->stride;
    request->base = (uintptr_t)memory->base;
    if (request->space == SIMT_SPACE_SHARED)
        request->base -= (uintptr_t)block->arena;
    for (int lane = 0; lane < SIMT_WARP_SIZE; lane++)
        request->addresses[lane] = request->base + (uint64_t)memory->index[lane] * memory->stride;
}

/* An insertion sort, since lanes nearly always come in order. */
int simt_request_distinct(const simt_request *request, uint32_t lanes,
                          uint64_t addresses[SIMT_WARP_SIZE])
{
    int count = 0;
    for (; lanes; lanes &= lanes - 1) {
        uint64_t address = request->addresses[__builtin_ctz(lanes)];
        int at = count;
        while (at > 0 && addresses[at - 1] > address)
            at--;
        if (at > 0 && addresses[at - 1] == address)
            continue;
        if (at < count)
            memmove(&addresses[at + 1], &addresses[at], (size_t)(count - at) * sizeof *addresses);
        addresses[at] = address;
        count++;
    }
    return count;
}

/* The units of `unit` bytes that an element touches and no lower element has. `next` is the first
 * unit that none has touched, and is moved on. Returns the first of them. */
static uint64_t claim_units(uint64_t address, int bytes, uint64_t unit, uint64_t *next)
{
    uint64_t first = address / unit > *next ? address / unit : *next;
    *next = (address + (uint64_t)bytes - 1) / unit + 1;
    return first;
}

static simt_request_cost measure_global(const simt_request *request)
{
    uint64_t addresses[SIMT_WARP_SIZE], next = 0;
    int count = simt_request_distinct(request, request->active, addresses);
    simt_request_cost cost = {.ideal = (count * request->bytes + SIMT_SECTOR_BYTES - 1) /
                                       SIMT_SECTOR_BYTES};
    for (int i = 0; i < count; i++) {
        uint64_t first = claim_units(addresses[i], request->bytes, SIMT_SECTOR_BYTES, &next);
        cost.actual += (int)(next - first);
    }
    return cost;
}

int simt_request_bank_loads(const simt_request *request, uint32_t lanes, int loads[SIMT_BANKS])
{
    uint64_t addresses[SIMT_WARP_SIZE], next = 0;
    int count = simt_request_distinct(request, lanes, addresses);
    int most = 0;
    memset(loads, 0, SIMT_BANKS * sizeof *loads);
    for (int i = 0; i < count; i++) {
        uint64_t word = claim_units(addresses[i], request->bytes, SIMT_BANK_BYTES, &next);
        for (; word < next; word++) {
            int load = ++loads[word % SIMT_BANKS];
            most = load > most ? load : most;
        }
    }
    return most;
}

static simt_request_cost measure_shared(const simt_request *request, uint32_t *slowest_part)
{
    int part_size = request->bytes <= 4 ? 32 : request->bytes <= 8 ? 16 : 8;
    simt_request_cost cost = {0};
    int most = 0;
    for (int first = 0; first < SIMT_WARP_SIZE; first += part_size) {
        uint32_t part = request->active & (UINT32_MAX >> (SIMT_WARP_SIZE - part_size) << first);
        int loads[SIMT_BANKS];
        int passes = simt_request_bank_loads(request, part, loads);
        cost.actual += passes;
        cost.ideal += part != 0;
        if (passes > most) {
            most = passes;
            *slowest_part = part;
        }
    }
    return cost;
}

simt_request_cost simt_request_measure(const simt_request *request)
{
    uint32_t part;
    return request->space == SIMT_SPACE_SHARED ? measure_shared(request, &part)
                                               : measure_global(request);
}

void simt_request_recall(simt_request_memo *memo, const simt_block *block,
                         const simt_trace_event *event)
{
    const int64_t *index = event->memory.index;
    simt_space space = space_of(block, event);
    uint64_t first = first_index(event), address = first_address(event), difference = 0;
    uint64_t phase =
        space == SIMT_SPACE_SHARED ? address % SIMT_BANK_BYTES : address % SIMT_SECTOR_BYTES;
    for (int lane = 0; lane < SIMT_WARP_SIZE; lane++)
        difference |= ((uint64_t)index[lane] - first) ^ memo->steps[lane];
    if (!difference && memo->active == event->active && memo->space == space &&
        memo->phase == phase)
        return;

    simt_request request;
    simt_request_of_event(&request, block, event);
    memo->active = event->active;
    memo->space = space;
    memo->phase = phase;
    for (int lane = 0; lane < SIMT_WARP_SIZE; lane++)
        memo->steps[lane] = (uint64_t)index[lane] - first;
    memo->cost = simt_request_measure(&request);
    uint64_t addresses[SIMT_WARP_SIZE];
    if (event->kind == SIMT_TRACE_ATOMIC)
        memo->distinct_addresses = simt_request_distinct(&request, request.active, addresses);
}

uint32_t simt_request_slowest_part(const simt_request *request)
{
    uint32_t part = 0;
    measure_shared(request, &part);
    return part;
}

int64_t simt_request_usual_step(const simt_request *request)
{
    int64_t steps[SIMT_WARP_SIZE];
    int count = 0;
    for (int lane = 1; lane < SIMT_WARP_SIZE; lane++) {
        if ((request->active >> (lane - 1) & 3) == 3)
            steps[count++] = (int64_t)(request->addresses[lane] - request->addresses[lane - 1]);
    }
    for (int i = 0; i < count; i++) {
        int matches = 0;
        for (int j = 0; j < count; j++)
            matches += steps[j] == steps[i];
        if (2 * matches > count)
            return steps[i];
    }
    return 0;
}

const char *simt_request_verb(const simt_request *request)
{
    if (request->kind == SIMT_TRACE_ATOMIC)
        return "atomic update";
    return request->kind == SIMT_TRACE_LOAD ? "load" : "store";
}
