/* Makes arbitrary bytes fit for JSON and HTML. */
#ifndef SIMT_REPORT_UTF8_H
#define SIMT_REPORT_UTF8_H

#include <stddef.h>

#define SIMT_REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

/* The length of the character that starts `bytes`, of which `available` >= 1 can be read. It is 0
 * if they are not UTF-8, or are a control character other than tab, newline or carriage return. */
size_t simt_utf8_length(const char *bytes, size_t available);

/* A terminated copy with U+FFFD for each byte that starts no character. Free it. NULL if memory
 * runs out. */
char *simt_utf8_copy(const char *bytes, size_t length);

#endif
