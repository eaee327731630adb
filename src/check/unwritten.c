#include "check/unwritten.h"

/* A NaN as a float, and doubled as a double. As an int it is over two thousand million. */
static const uint32_t pattern = 0x7FF7A5C3;

enum {
    WORD = sizeof pattern,
    /* Random data holds the pattern once in 2^32 words. In larger buffers that would happen now
     * and then, so there it takes two words in a row. */
    MAX_BYTES_FOR_LONE_WORD = 1 << 20,
};

void simt_unwritten_fill(const simt_region *region)
{
    char *memory = pointer_to(region->start);
    size_t bytes = region->end - region->start;
    for (size_t i = 0; i < bytes / WORD; i++)
        memcpy(memory + i * WORD, &pattern, WORD);
    memcpy(memory + bytes - bytes % WORD, &pattern, bytes % WORD);
    simt_shadow_mark_unwritten(region->start, region->end);
}

static bool word_has_pattern(const simt_region *region, uintptr_t word)
{
    return word >= region->start && word + WORD <= region->end &&
           memcmp(pointer_to(word), &pattern, WORD) == 0;
}

/* Whether the word at `offset` has the pattern, leaving out the bytes that a STORE has changed. */
static bool is_intact(const simt_region *region, const simt_line *line, uintptr_t address,
                      unsigned offset)
{
    uintptr_t word = address + offset;
    const unsigned char *bytes = pointer_to(word);
    for (unsigned i = 0; i < WORD && word + i < region->end; i++)
        if (!(line->written >> (offset + i) & 1) && bytes[i] != (pattern >> (8 * i) & 0xFF))
            return false;

    bool has_witness = word_has_pattern(region, word - WORD);
    if (word + WORD > region->end)
        return has_witness;
    has_witness |= word_has_pattern(region, word + WORD);
    bool is_among_stores = line->written != 0;
    bool is_at_edge = word == region->start || word + WORD == region->end;
    return has_witness || is_at_edge || is_among_stores ||
           region->end - region->start <= MAX_BYTES_FOR_LONE_WORD;
}

static bool lacks_pattern(uintptr_t address)
{
    uint32_t words[SIMT_LINE_BYTES / WORD], matches = 0;
    memcpy(words, pointer_to(address), sizeof words);
    for (size_t i = 0; i < SIMT_LINE_BYTES / WORD; i++)
        matches |= words[i] == pattern;
    return !matches;
}

void simt_unwritten_survey(const simt_region *region, simt_line *line, uintptr_t address)
{
    if (!line->written && address + SIMT_LINE_BYTES <= region->end && lacks_pattern(address)) {
        line->written = ~(simt_byte_set)0;
        return;
    }
    simt_byte_set changed = 0;
    for (unsigned offset = 0; offset < SIMT_LINE_BYTES; offset += WORD) {
        simt_byte_set word = simt_byte_range(offset, WORD);
        if ((word & ~line->written) &&
            (address + offset >= region->end || !is_intact(region, line, address, offset)))
            changed |= word;
    }
    line->written |= changed;
}
