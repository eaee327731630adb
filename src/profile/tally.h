/* Turns the events of one launch on one worker into counts. Only that worker touches a tally. */
#ifndef SIMT_PROFILE_TALLY_H
#define SIMT_PROFILE_TALLY_H

#include "profile/lines.h"
#include "profile/path.h"

typedef struct simt_tally simt_tally;

/* NULL if memory runs out. */
simt_tally *simt_tally_create(int warps, bool follow_paths);

void simt_tally_begin_block(simt_tally *tally, uint64_t block);
void simt_tally_event(simt_tally *tally, const simt_block *block, const simt_trace_event *event);
/* Returns the block's operations. */
uint64_t simt_tally_end_block(const simt_tally *tally);

/* Adds the counts to `lines`, offers the best path to `path` unless that is NULL, and frees the
 * tally. False if counts were lost for want of memory. */
bool simt_tally_finish(simt_tally *tally, simt_lines *lines, simt_path *path);

#endif
