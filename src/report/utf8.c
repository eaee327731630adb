#include "report/utf8.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static bool is_printable(unsigned char c)
{
    return (c >= ' ' && c != 0x7F) || c == '\t' || c == '\n' || c == '\r';
}

size_t simt_utf8_length(const char *bytes, size_t available)
{
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *in = (const unsigned char *)bytes;
    if (in[0] < 0x80)
        return is_printable(in[0]) ? 1 : 0;
    if (in[0] < 0xC0 || in[0] >= 0xF8)
        return 0;

    size_t length = in[0] < 0xE0 ? 2 : in[0] < 0xF0 ? 3 : 4;
    if (length > available)
        return 0;
    uint32_t code = in[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((in[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (in[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_of_length[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

char *simt_utf8_copy(const char *bytes, size_t length)
{
    const size_t replacement_length = sizeof SIMT_REPLACEMENT_CHARACTER - 1;
    char *copy = malloc(length * replacement_length + 1);
    if (!copy)
        return NULL;
    char *end = copy;
    for (size_t i = 0; i < length;) {
        size_t valid = simt_utf8_length(bytes + i, length - i);
        size_t written = valid ? valid : replacement_length;
        memcpy(end, valid ? bytes + i : SIMT_REPLACEMENT_CHARACTER, written);
        end += written;
        i += valid ? valid : 1;
    }
    *end = '\0';
    return copy;
}
