/* Emits the events of <simt/trace.h>. Without SIMT_CHECK or SIMT_PROFILE, SIMT_TRACED_ is 0 and
 * all of this compiles to nothing. Not for use by programs. */
#ifndef SIMT_KERNEL_TRACE_H
#define SIMT_KERNEL_TRACE_H

#include <simt/kernel/frame.h>
#include <simt/trace.h>

#define SIMT_STATIC_SITE_(text)                                        \
    __extension__({                                                    \
        static const simt_site simt_here = {__FILE__, __LINE__, text}; \
        &simt_here;                                                    \
    })

/* SIMT_TRACE is for simt's own command and tests, which attach a reader as they run. */
#if defined(SIMT_CHECK) || defined(SIMT_PROFILE) || defined(SIMT_TRACE)
#define SIMT_TRACED_ 1
#define SIMT_SITE_(text) SIMT_STATIC_SITE_(text)
#else
#define SIMT_TRACED_ 0
#define SIMT_SITE_(text) ((const simt_site *)0)
#endif

#if defined(SIMT_CHECK) || defined(SIMT_PROFILE)
__attribute__((constructor)) static void simt_attach_readers(void)
{
#ifdef SIMT_CHECK
    simt_abi_attach_checker();
#endif
#ifdef SIMT_PROFILE
    simt_abi_attach_profiler();
#endif
}
#endif

/* The first three arguments of every operation that obeys the mask. */
#define SIMT_HERE_(text) simt_frame->warp, SIMT_ACTIVE_, SIMT_SITE_(text)

/* Completes and emits an event. Returns the lanes that may go ahead. */
SIMT_INLINE_ uint32_t simt_emit(const simt_warp *warp, uint32_t active, const simt_site *site,
                                simt_trace_event *event)
{
    if (!SIMT_TRACED_ || !active)
        return active;
    event->site = site;
    event->warp = warp->index;
    event->active = active;
    return simt_abi_trace(warp->block, event);
}

SIMT_INLINE_ void simt_trace(const simt_warp *warp, const simt_mask *active, const simt_site *site,
                             simt_trace_kind kind)
{
    if (SIMT_TRACED_)
        simt_emit(warp, active->bits, site, &(simt_trace_event){.kind = kind});
}

#define SIMT_TRACE_VALUES_(name) \
    ((simt_trace_values){&(name), sizeof(name) / SIMT_WARP_SIZE, SIMT_IS_REAL_(name)})

#endif
