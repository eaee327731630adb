/* An SVG of blocks on cores over time. Its size is bounded however many blocks there are. */
#ifndef SIMT_REPORT_TIMELINE_H
#define SIMT_REPORT_TIMELINE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* With more rows than this, evenly spaced cores stand for the rest. */
enum { SIMT_TIMELINE_ROWS = 64 };

typedef struct simt_timeline {
    const char *title;
    const char *core_name;
    int cores, slots_per_core;
    uint64_t blocks; /* In the grid. Colour goes by a block's place in it. */
    double duration;
    double marker; /* Where a dashed line goes, or 0. */

    /* The rest is the timeline's own. */
    FILE *out;
    int core_step, shown_cores, shown_slots;
    double row_height;
    struct simt_timeline_bar {
        bool is_open;
        uint64_t block, count;
        double left, right;
    } pending[SIMT_TIMELINE_ROWS];
} simt_timeline;

void simt_timeline_begin(simt_timeline *timeline, FILE *out);
/* A slot's blocks must come in order of time. Those too narrow to see are drawn together. */
void simt_timeline_add(simt_timeline *timeline, int core, int slot, uint64_t block, double start,
                       double end);
/* `unit` follows each number on the axis. */
void simt_timeline_end(simt_timeline *timeline, const char *unit);

#endif
