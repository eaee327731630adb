/* Telling the checker where buffers that did not come from simt_malloc begin and end. Compiles as C
 * and as C++. In a program without SIMT_CHECK these calls do nothing and return SIMT_OK. */
#ifndef SIMT_CHECK_H
#define SIMT_CHECK_H

#include <simt/types.h>

SIMT_BEGIN_DECLARATIONS_

/* From now on, an access through a pointer into these bytes must stay within them. They count as
 * written, and may be part of a buffer from simt_malloc. Findings call them `name`, which is copied
 * and may be NULL. SIMT_ERROR_INVALID_VALUE if `memory` is NULL or overlaps a registered buffer. */
SIMT_API simt_status simt_check_register(const void *memory, size_t bytes, const char *name);

/* Call it before the memory is freed or goes out of scope. SIMT_ERROR_INVALID_VALUE unless a
 * registered buffer starts at `memory`. */
SIMT_API simt_status simt_check_unregister(const void *memory);

SIMT_END_DECLARATIONS_

#endif
