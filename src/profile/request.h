/* What one warp's load, store or atomic would cost on a GPU. */
#ifndef SIMT_PROFILE_REQUEST_H
#define SIMT_PROFILE_REQUEST_H

#include <simt/trace.h>

enum { SIMT_SECTOR_BYTES = 32, SIMT_BANKS = 32, SIMT_BANK_BYTES = 4 };

typedef enum simt_space { SIMT_SPACE_GLOBAL, SIMT_SPACE_SHARED, SIMT_SPACE_COUNT } simt_space;

typedef struct simt_request {
    const simt_site *site;
    simt_trace_kind kind;
    simt_space space;
    uint32_t active;
    int bytes;     /* That each lane touches. */
    size_t stride; /* Between elements: more than `bytes` for a field of a struct. */
    /* In shared memory these count from the arena's start. */
    uint64_t base, addresses[SIMT_WARP_SIZE];
} simt_request;

/* In sectors for global memory, and in passes for shared memory. */
typedef struct simt_request_cost {
    int actual, ideal;
} simt_request_cost;

void simt_request_of_event(simt_request *request, const simt_block *block,
                           const simt_trace_event *event);

simt_request_cost simt_request_measure(const simt_request *request);

/* The last request of one site. The next usually has the same shape, and so the same cost. */
typedef struct simt_request_memo {
    uint32_t active; /* 0 if there has been none. */
    simt_space space;
    uint64_t phase;                 /* Where the first lane falls in a sector or word. */
    uint64_t steps[SIMT_WARP_SIZE]; /* Each lane's index, less the first's. */
    simt_request_cost cost;
    int distinct_addresses; /* Only for atomics. */
} simt_request_memo;

/* Makes `memo` describe this event, measuring it only if its shape is new. */
void simt_request_recall(simt_request_memo *memo, const simt_block *block,
                         const simt_trace_event *event);

/* The distinct addresses of `lanes`, ascending. Returns how many there are. */
int simt_request_distinct(const simt_request *request, uint32_t lanes,
                          uint64_t addresses[SIMT_WARP_SIZE]);

/* Shared memory serves wide elements to half or a quarter of a warp at a time. Returns the active
 * lanes of the part that takes the most passes. */
uint32_t simt_request_slowest_part(const simt_request *request);

/* Counts the distinct words that `lanes` need from each bank, and returns the largest count. */
int simt_request_bank_loads(const simt_request *request, uint32_t lanes, int loads[SIMT_BANKS]);

/* The commonest distance in bytes between the addresses of neighbouring lanes, or 0 unless more
 * than half of the neighbours are that far apart. */
int64_t simt_request_usual_step(const simt_request *request);

/* As in "the load of tile". */
const char *simt_request_verb(const simt_request *request);

#endif
