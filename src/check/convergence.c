#include "check/convergence.h"

#include "check/order.h"

/* `arrival` is some warp at the barrier, which `absent` lanes of warp `w` are not at. */
static void report_absence(const simt_checked_block *block, const simt_trace_event *arrival, int w,
                           uint32_t absent)
{
    const simt_checked_warp *warp = &block->warps[w];
    uint32_t skipping = absent & ~warp->exited;
    simt_trace_event event = {.site = arrival->site, .warp = w};
    if (skipping) {
        simt_sighting sighting =
            simt_sight(block, SIMT_FAULT_DIVERGENT_BARRIER, &event, "not reached by", skipping);
        simt_log(&sighting, "only part of the block reaches this barrier");
    } else {
        simt_sighting sighting =
            simt_sight(block, SIMT_FAULT_BARRIER_AFTER_RETURN, &event, "not reached by", absent);
        sighting.actors[1] =
            (simt_actor){warp->exit_site, "left here by", block->number, w, absent};
        simt_log(&sighting, "some threads of the block return before this barrier");
    }
}

void simt_check_barrier_reached(simt_checked_block *block, const simt_trace_event *event)
{
    simt_checked_warp *warp = &block->warps[event->warp];
    warp->barrier_site = event->site;
    warp->is_parked = true;
    warp->poll.site = NULL;
    if (event->active != warp->lanes)
        report_absence(block, event, event->warp, warp->lanes & ~event->active);
}

static bool is_same_line(const simt_site *a, const simt_site *b)
{
    return a == b || (a->line == b->line && strcmp(a->file, b->file) == 0);
}

static void check_attendance(simt_checked_block *block, const simt_trace_event *first)
{
    simt_trace_event arrival = *first;
    arrival.site = block->warps[first->warp].barrier_site;
    for (int w = 0; w < block->block->warp_count; w++) {
        simt_checked_warp *warp = &block->warps[w];
        if (!warp->barrier_site) {
            report_absence(block, &arrival, w, warp->lanes);
        } else if (!is_same_line(warp->barrier_site, arrival.site)) {
            simt_trace_event other = {.site = warp->barrier_site, .warp = w};
            simt_sighting sighting = simt_sight(block, SIMT_FAULT_BARRIER_MISMATCH, &other,
                                                "reached by", warp->lanes & ~warp->exited);
            sighting.actors[1] = (simt_actor){arrival.site, "while this one is reached by",
                                              block->number, first->warp, first->active};
            simt_log(&sighting, "warps of one block wait at different barriers");
        }
        warp->barrier_site = NULL;
    }
}

void simt_check_barrier_passed(simt_checked_block *block, const simt_trace_event *event)
{
    simt_checked_warp *warp = &block->warps[event->warp];
    warp->is_parked = false;
    if (++warp->barriers_passed <= block->barriers_passed)
        return;
    block->barriers_passed++;
    check_attendance(block, event);
    simt_order_barrier(block);
}

void simt_check_mask(const simt_checked_block *block, const simt_trace_event *event)
{
    const simt_checked_warp *warp = &block->warps[event->warp];
    uint32_t mask = event->collective.mask;
    uint32_t unnamed = event->active & ~mask;
    uint32_t absent = mask & warp->lanes & ~warp->exited & ~event->active;
    char text[SIMT_LANES_TEXT_BYTES];
    if (unnamed) {
        simt_sighting sighting =
            simt_sight(block, SIMT_FAULT_CALLER_NOT_IN_MASK, event, "called by", unnamed);
        simt_log(&sighting, "the mask 0x%08x leaves out calling lane%s %s", mask,
                 has_several_lanes(unnamed) ? "s" : "", simt_format_lanes(text, unnamed, 0));
    }
    if (absent) {
        /* The others may be at a __syncwarp of their own, which a GPU would pair with this one. */
        simt_fault fault = event->kind == SIMT_TRACE_SYNCWARP ? SIMT_FAULT_ABSENT_FROM_SYNCWARP
                                                              : SIMT_FAULT_ABSENT_FROM_COLLECTIVE;
        simt_sighting sighting = simt_sight(block, fault, event, "not called by", absent);
        simt_log(&sighting, "the mask 0x%08x names inactive lane%s %s", mask,
                 has_several_lanes(absent) ? "s" : "", simt_format_lanes(text, absent, 0));
    }
    int width = event->kind == SIMT_TRACE_SHUFFLE ? event->collective.width : SIMT_WARP_SIZE;
    if (width < 1 || width > SIMT_WARP_SIZE || (width & (width - 1))) {
        simt_sighting sighting =
            simt_sight(block, SIMT_FAULT_SHUFFLE_WIDTH, event, "called by", event->active);
        simt_log(&sighting, "a shuffle's width is %d, which is not a power of 2 up to 32", width);
    }
}
