/* Which lanes of one warp were active, operation by operation. */
#ifndef SIMT_PROFILE_PATH_H
#define SIMT_PROFILE_PATH_H

#include "profile/lines.h"

enum { SIMT_PATH_STRETCHES = 192 };

/* Operations in a row with the same active lanes. The site and kind are those of the first. */
typedef struct simt_stretch {
    const simt_site *site;
    simt_trace_kind kind;
    uint32_t active;
    uint64_t operations;
} simt_stretch;

typedef struct simt_path {
    simt_moment whose;
    uint32_t lanes; /* Those that the warp began with. */
    int changes;    /* Of the active lanes, within the stretches. */
    bool is_cut;    /* The warp went on past the last stretch. */
    int count;
    simt_stretch stretches[SIMT_PATH_STRETCHES];
} simt_path;

void simt_path_begin(simt_path *path, simt_moment whose, uint32_t lanes);
void simt_path_extend(simt_path *path, const simt_trace_event *event);

/* Keeps in `best` whichever path changes its lanes more often, or else the earlier warp's. */
void simt_path_offer(simt_path *best, const simt_path *path);

#endif
