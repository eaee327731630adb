/* Memory that nobody wrote. The host, and plain C in a kernel, write where the checker cannot see.
 * So fresh memory is filled with an improbable pattern, and a byte is unwritten if no STORE has
 * reached it and the pattern is still there. */
#ifndef SIMT_CHECK_UNWRITTEN_H
#define SIMT_CHECK_UNWRITTEN_H

#include "check/buffers.h"
#include "check/shadow.h"

void simt_unwritten_fill(const simt_region *region);

/* Marks as written the words of the line at `address` that have lost the pattern. */
void simt_unwritten_survey(const simt_region *region, simt_line *line, uintptr_t address);

#endif
