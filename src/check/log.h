/* What the checker has found so far. Repeats fold into one finding. Any thread may add to it. */
#ifndef SIMT_CHECK_LOG_H
#define SIMT_CHECK_LOG_H

#include <simt/trace.h>

/* In the order of the report, causes before their usual effects. */
typedef enum simt_fault {
    SIMT_FAULT_LAUNCH_REFUSED,
    SIMT_FAULT_NULL_POINTER,
    SIMT_FAULT_MISALIGNED,
    SIMT_FAULT_USE_AFTER_FREE,
    SIMT_FAULT_DOUBLE_FREE,
    SIMT_FAULT_INVALID_FREE,
    SIMT_FAULT_DIVERGENT_BARRIER,
    SIMT_FAULT_BARRIER_MISMATCH,
    SIMT_FAULT_CALLER_NOT_IN_MASK,
    SIMT_FAULT_ABSENT_FROM_COLLECTIVE,
    SIMT_FAULT_SHUFFLE_WIDTH,
    SIMT_FAULT_UNDEFINED_SHUFFLE,
    SIMT_FAULT_SHARED_RACE,
    SIMT_FAULT_RACE_IN_BLOCK,
    SIMT_FAULT_RACE_BETWEEN_BLOCKS,
    SIMT_FAULT_UNWRITTEN,
    SIMT_FAULT_OUT_OF_BOUNDS, /* Often by an index that one of the above has spoiled. */
    SIMT_FAULT_DEADLOCK,
    SIMT_FAULT_KERNEL_FAILED,
    SIMT_FAULT_WARP_HAZARD,
    SIMT_FAULT_COLLIDING_LANES,
    SIMT_FAULT_ABSENT_FROM_SYNCWARP,
    SIMT_FAULT_BARRIER_AFTER_RETURN,
    SIMT_FAULT_COUNT,
} simt_fault;

/* Some lanes of one warp, at one place in the source. */
typedef struct simt_actor {
    const simt_site *site; /* NULL if there is no such actor. */
    const char *action;    /* Such as "read by". */
    uint64_t block;        /* Linear. */
    int warp;
    uint32_t lanes;
} simt_actor;

typedef struct simt_sighting {
    simt_fault fault;
    const simt_kernel *kernel; /* NULL on the host. */
    simt_index3 grid, block_dim;
    simt_actor actors[2];
    const char *buffer; /* NULL if no memory is involved. */
    bool has_index;
    int64_t index;
    const char *further_fix; /* Follows the usual fix for the fault. May be NULL. */
    /* If this load turns out to be a poll, the finding is withdrawn. May be NULL. */
    const simt_site *unless_polling;
} simt_sighting;

/* Counts once for each lane of the first actor. Only a first sighting's message is formatted. */
__attribute__((format(printf, 2, 3))) void simt_log(const simt_sighting *sighting,
                                                    const char *format, ...);

/* Prints the findings, and writes them where SIMT_JSON says. Returns whether all is well. */
bool simt_log_report(void);

/* Notes the working directory and SIMT_JSON, which the program may go on to change. */
void simt_log_start(void);

/* For the child of a fork, which has only one thread and none of its parent's faults. */
void simt_log_restart(void);

/* Writes a set of lanes as "0-3, 8", with `offset` added to each. */
enum { SIMT_LANES_TEXT_BYTES = 160 };
const char *simt_format_lanes(char text[SIMT_LANES_TEXT_BYTES], uint32_t lanes, int offset);

/* calloc and realloc. A check that cannot go on proves nothing, so on failure they report what is
 * known and end the process. */
void *simt_check_allocate(size_t bytes);
void *simt_check_resize(void *memory, size_t bytes);

#endif
