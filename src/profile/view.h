/* The archive as the reports show it. */
#ifndef SIMT_PROFILE_VIEW_H
#define SIMT_PROFILE_VIEW_H

#include "profile/archive.h"
#include "report/source.h"

/* With more launches than this, people are shown one row for each kernel. */
enum { SIMT_VIEW_SEPARATE_LAUNCHES = 12 };

typedef struct simt_view {
    const simt_gpu *gpu;
    int registers;
    const char *(*source_text)(const char *file);

    /* simt_view_open sets the rest. */
    const simt_archive *archive;
    uint64_t launches;
    const simt_launch_record *rows;
    size_t row_count;
    simt_launch_record *folded_rows; /* The same as `rows`, or NULL. */
    bool lost_counts;
    struct simt_view_source *sources;
} simt_view;

void simt_view_open(simt_view *view, const simt_archive *archive);
void simt_view_close(simt_view *view);

/* NULL if the file cannot be read. */
const simt_source *simt_view_source(const simt_view *view, const char *file);

simt_occupancy simt_view_occupancy(const simt_view *view, const simt_launch_record *record);

/* A short text, by value. */
typedef struct simt_phrase {
    char text[72];
} simt_phrase;

/* "256", "16x16" or "4x1x2". */
simt_phrase simt_dim_phrase(simt_dim dim);
/* The blockIdx of a block's number, as "7" or "(3, 1)". */
simt_phrase simt_block_phrase(simt_dim grid, uint64_t block);
/* At most 7 characters: exact up to ten million, and "12.3M" from there. */
simt_phrase simt_count_phrase(uint64_t count);

#endif
