#include "check/order.h"

/* A block's entries: one for the whole block, then two for each warp. A warp's second entry covers
 * only atomics and flags, since setting a flag publishes the setting itself, which comes after the
 * fence. */
enum { ENTRY_BITS = 7 };

static uint64_t block_key(uint64_t block)
{
    return block << ENTRY_BITS;
}

static uint64_t warp_key(uint64_t block, int warp)
{
    return block_key(block) + 1 + 2 * (uint64_t)warp;
}

static uint64_t flags_key(uint64_t block, int warp)
{
    return warp_key(block, warp) + 1;
}

static uint32_t tick(simt_checked_block *block)
{
    uint32_t time = block->now;
    block->now += time != UINT32_MAX;
    return time;
}

bool simt_clock_covers(const simt_clock *clock, const simt_footprint *footprint)
{
    uint64_t block = footprint->block;
    bool is_flag = footprint->kind != SIMT_ACCESS_READ && footprint->kind <= SIMT_ACCESS_FLAG_WRITE;
    return simt_clock_get(clock, block_key(block)) >= footprint->time ||
           simt_clock_get(clock, warp_key(block, footprint->warp)) >= footprint->time ||
           (is_flag && simt_clock_get(clock, flags_key(block, footprint->warp)) >= footprint->time);
}

bool simt_order_is_published(simt_checked_launch *launch, const simt_footprint *footprint)
{
    pthread_mutex_lock(&launch->lock);
    bool is_published = simt_clock_covers(launch->published, footprint);
    pthread_mutex_unlock(&launch->lock);
    return is_published;
}

static void join_warp(simt_checked_warp *into, simt_checked_warp *from)
{
    simt_clock_join(&into->known, from->known);
    for (int scope = 0; scope < SIMT_SCOPES; scope++)
        simt_clock_join(&into->fenced[scope], from->fenced[scope]);
}

void simt_order_barrier(simt_checked_block *block)
{
    block->barrier_time = tick(block);
    block->shared_era++;
    if (!block->has_clocks)
        return;
    for (int w = 1; w < block->block->warp_count; w++)
        join_warp(&block->warps[0], &block->warps[w]);
    for (int w = 1; w < block->block->warp_count; w++)
        join_warp(&block->warps[w], &block->warps[0]);
}

void simt_order_syncwarp(simt_checked_block *block, int warp_number, uint32_t lanes)
{
    simt_checked_warp *warp = &block->warps[warp_number];
    uint32_t time = tick(block);
    if (lanes == (warp->lanes & ~warp->exited)) {
        warp->synced_time = time;
        return;
    }
    if (!warp->part_time)
        memset(warp->lane_times, 0, sizeof warp->lane_times);
    warp->part_time = time;

    uint32_t times[SIMT_WARP_SIZE] = {0};
    EACH_LANE (lane, lanes) {
        for (int i = 0; i < SIMT_WARP_SIZE; i++)
            times[i] = warp->lane_times[lane][i] > times[i] ? warp->lane_times[lane][i] : times[i];
        times[lane] = time;
    }
    EACH_LANE (lane, lanes)
        memcpy(warp->lane_times[lane], times, sizeof times);
}

uint32_t simt_order_unsynced_lanes(const simt_checked_warp *warp, uint32_t earlier, uint32_t time,
                                   uint32_t later)
{
    if (warp->part_time < time)
        return has_several_lanes(later) ? earlier : earlier & ~later;
    uint32_t unsynced = 0;
    EACH_LANE (a, later)
        EACH_LANE (b, earlier & ~lane_bit(a))
            if (warp->lane_times[a][b] < time)
                unsynced |= lane_bit(b);
    return unsynced;
}

void simt_order_fence(simt_checked_block *block, int warp_number, simt_scope scope)
{
    simt_checked_warp *warp = &block->warps[warp_number];
    simt_clock **fenced = &warp->fenced[SIMT_SCOPE_BLOCK];
    block->has_clocks = true;
    warp->published_time = tick(block);
    simt_clock_join(fenced, warp->known);
    simt_clock_raise(fenced, block_key(block->number), block->barrier_time);
    simt_clock_raise(fenced, warp_key(block->number, warp_number), warp->published_time);
    if (scope == SIMT_SCOPE_DEVICE) {
        simt_clock_join(&warp->fenced[SIMT_SCOPE_DEVICE], *fenced);
        block->launch->has_fenced = true;
    }
}

static void publish(simt_clock_table *flags, const simt_trace_memory *memory, uint32_t lanes,
                    simt_clock *clock)
{
    uintptr_t previous = 0;
    EACH_LANE (lane, lanes) {
        uintptr_t address = lane_address(memory, lane);
        if (address != previous)
            simt_clock_table_join(flags, address, clock);
        previous = address;
    }
}

void simt_order_release(simt_checked_block *block, const simt_trace_event *event, uint32_t lanes)
{
    simt_checked_warp *warp = &block->warps[event->warp];
    simt_clock **to_block = &warp->fenced[SIMT_SCOPE_BLOCK];
    simt_clock **to_device = &warp->fenced[SIMT_SCOPE_DEVICE];
    if (!*to_block)
        return;
    uint64_t key = flags_key(block->number, event->warp);
    warp->published_time = tick(block);
    bool are_alike = *to_block == *to_device;
    simt_clock_raise(to_block, key, warp->published_time);
    publish(&block->flags, &event->memory, lanes, *to_block);
    if (!*to_device || simt_is_shared(block, (uintptr_t)event->memory.base))
        return;

    if (are_alike)
        simt_clock_join(to_device, *to_block);
    simt_clock_raise(to_device, key, warp->published_time);
    simt_checked_launch *launch = block->launch;
    pthread_mutex_lock(&launch->lock);
    publish(&launch->flags, &event->memory, lanes, *to_device);
    simt_clock_join(&launch->published, *to_device);
    pthread_mutex_unlock(&launch->lock);
}

void simt_order_note_read(simt_checked_warp *warp, const simt_trace_event *event, uint32_t lanes)
{
    simt_pending_read *read = &warp->pending;
    read->lanes = lanes;
    read->memory = event->memory;
    read->memory.index = memcpy(read->index, event->memory.index, sizeof read->index);
}

static void learn(simt_checked_warp *warp, const simt_clock_table *flags)
{
    uintptr_t previous = 0;
    EACH_LANE (lane, warp->pending.lanes) {
        uintptr_t address = lane_address(&warp->pending.memory, lane);
        if (address != previous)
            simt_clock_join(&warp->known, simt_clock_table_get(flags, address));
        previous = address;
    }
}

void simt_order_acquire(simt_checked_block *block, simt_checked_warp *warp)
{
    simt_checked_launch *launch = block->launch;
    if (block->flags.count)
        learn(warp, &block->flags);
    if (launch->has_fenced && !simt_is_shared(block, (uintptr_t)warp->pending.memory.base)) {
        pthread_mutex_lock(&launch->lock);
        learn(warp, &launch->flags);
        pthread_mutex_unlock(&launch->lock);
        block->has_clocks = true;
    }
    warp->pending.lanes = 0;
}

void simt_order_end_block(simt_checked_block *block)
{
    if (!block->has_clocks)
        return;
    for (int w = 0; w < SIMT_MAX_WARPS; w++) {
        simt_clock_clear(&block->warps[w].known);
        for (int scope = 0; scope < SIMT_SCOPES; scope++)
            simt_clock_clear(&block->warps[w].fenced[scope]);
    }
    simt_clock_table_clear(&block->flags);
    block->has_clocks = false;
}
