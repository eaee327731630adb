/* Naming the memory that a finding is about. */
#ifndef SIMT_CHECK_ELEMENT_H
#define SIMT_CHECK_ELEMENT_H

#include "check/access.h"

enum { SIMT_ELEMENT_TEXT_BYTES = 256 };

/* Such as "read by". */
const char *simt_action_of(simt_access_kind kind);

/* A sighting of `lanes` of the access, at the first one's element. `element` receives that
 * element's name, such as "tile[5]". Indices count from the start of a known buffer. */
simt_sighting simt_sight_element(const simt_access *access, simt_fault fault, uint32_t lanes,
                                 char element[SIMT_ELEMENT_TEXT_BYTES]);

/* Such as "a shared array of 64 elements". */
const char *simt_describe_region(const simt_access *access, char text[SIMT_ELEMENT_TEXT_BYTES]);

#endif
