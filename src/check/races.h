/* Data races: two accesses to a byte that conflict, and that nothing orders. */
#ifndef SIMT_CHECK_RACES_H
#define SIMT_CHECK_RACES_H

#include "check/access.h"

/* Reports what `fresh` races with in the line at `address`, and keeps as much of it as a later
 * access could race with. A store has not changed the memory yet. */
void simt_races_compare(const simt_access *access, simt_line *line, uintptr_t address,
                        simt_footprint *fresh);

static inline void simt_races_keep(simt_line *line, const simt_footprint *fresh)
{
    if (line->count == line->capacity)
        simt_line_grow(line);
    line->footprints[line->count++] = *fresh;
    line->touched |= fresh->bytes;
}

/* The same as simt_races_compare, after two shortcuts that nearly all accesses take. */
static inline void simt_races_check(const simt_access *access, simt_line *line, uintptr_t address,
                                    simt_footprint *fresh)
{
    if (!(fresh->bytes & line->touched))
        simt_races_keep(line, fresh);
    else if (fresh->kind != line->settled_kind || (fresh->bytes & ~line->settled))
        simt_races_compare(access, line, address, fresh);
}

#endif
