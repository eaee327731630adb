#include "check/sites.h"

#include <stdatomic.h>

enum { CAPACITY = 8192 };

typedef struct site_notes {
    _Atomic(const simt_site *) site;
    atomic_uint uses, samples;
} site_notes;

/* Once the table is full, further sites share an entry. */
static site_notes *notes_of(const simt_site *site)
{
    static site_notes table[CAPACITY];
    size_t start = (uintptr_t)site / sizeof *site;
    for (size_t i = 0; i < CAPACITY; i++) {
        site_notes *notes = &table[(start + i) % CAPACITY];
        const simt_site *owner = atomic_load(&notes->site);
        if (!owner && atomic_compare_exchange_strong(&notes->site, &owner, site))
            return notes;
        if (owner == site)
            return notes;
    }
    return &table[start % CAPACITY];
}

void simt_site_note_use(const simt_site *load, simt_load_use use)
{
    site_notes *notes = notes_of(load);
    if (!(atomic_load(&notes->uses) & use))
        atomic_fetch_or(&notes->uses, use);
}

bool simt_site_polls(const simt_site *load)
{
    unsigned uses = atomic_load(&notes_of(load)->uses);
    return (uses & SIMT_LOAD_AWAITED) || uses == SIMT_LOAD_KEPT;
}

bool simt_site_take_sample(const simt_site *site, unsigned limit)
{
    site_notes *notes = notes_of(site);
    return atomic_load(&notes->samples) < limit && atomic_fetch_add(&notes->samples, 1) < limit;
}
