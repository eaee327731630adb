/* What the checker learns about places in the source. Any thread may call these. */
#ifndef SIMT_CHECK_SITES_H
#define SIMT_CHECK_SITES_H

#include <simt/trace.h>

/* What became of the value of a volatile load. */
typedef enum simt_load_use {
    SIMT_LOAD_AWAITED = 1,  /* It was read again and again, or went straight into a condition. */
    SIMT_LOAD_KEPT = 2,     /* It was assigned, unchanged, just before a loop's test. */
    SIMT_LOAD_COMBINED = 4, /* Something else was assigned after it. */
} simt_load_use;

void simt_site_note_use(const simt_site *load, simt_load_use use);

/* Whether a volatile load waits for a flag, as opposed to fetching data. */
bool simt_site_polls(const simt_site *load);

/* True for the first `limit` calls with this site. */
bool simt_site_take_sample(const simt_site *site, unsigned limit);

#endif
