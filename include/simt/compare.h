/* Setting one implementation beside another: do they agree, and which is faster? Compiles as C and
 * as C++. */
#ifndef SIMT_COMPARE_H
#define SIMT_COMPARE_H

#include <simt/types.h>

SIMT_BEGIN_DECLARATIONS_

typedef enum simt_element {
    SIMT_ELEMENT_FLOAT,
    SIMT_ELEMENT_DOUBLE,
    SIMT_ELEMENT_INT32,
    SIMT_ELEMENT_UINT32,
    SIMT_ELEMENT_INT64,
    SIMT_ELEMENT_UINT64,
    SIMT_ELEMENT_UINT8,
} simt_element;

/* Two elements agree if they are within either bound. A ULP is the step from one value of the type
 * to the next, so for integers it is 1. All zeros demand equality.
 *
 * Zeros of either sign are 0 ULPs apart, and so are any two NaNs. A NaN or an infinity is
 * infinitely far from every other value, and UINT64_MAX ULPs. */
typedef struct simt_tolerance {
    uint64_t ulps;
    double absolute;
} simt_tolerance;

typedef struct simt_difference {
    size_t differing; /* Elements whose bits differ. 0 means that the buffers are identical. */
    size_t first_differing;  /* The index of the first of them, or the count if there is none. */
    size_t beyond_tolerance; /* Elements that do not agree. */
    uint64_t largest_ulps;
    double largest_error; /* Absolute. */
} simt_difference;

/* Compares `count` elements. It does not wait for queued work. Buffers that disagree are not an
 * error: only a NULL pointer, an unknown type or a negative or NaN tolerance is. */
SIMT_API simt_status simt_compare_buffers(const void *a, const void *b, size_t count,
                                          simt_element type, simt_tolerance tolerance,
                                          simt_difference *difference);

typedef struct simt_contender {
    void (*run)(void *context);
    void *context;
    /* Called before each of this contender's turns, and not timed. May be NULL. */
    void (*prepare)(void *context);
} simt_contender;

typedef struct simt_timing {
    double best;   /* Seconds for one run. */
    double spread; /* How much longer the median run took: 0.05 is 5%. */
    size_t runs;
} simt_timing;

/* Times `count` contenders and fills as many timings. They take turns, so that a change in the
 * machine's load falls on all of them. Each is run until it has had about `seconds`, which may be
 * up to 3600, and at least twice unless one run takes ten times that. A run includes waiting for
 * any work that it queued.
 *
 * Returns the first fault of that work, and then the timings mean nothing. */
SIMT_API simt_status simt_time_contenders(const simt_contender *contenders, size_t count,
                                          double seconds, simt_timing *timings);

SIMT_END_DECLARATIONS_

#endif
