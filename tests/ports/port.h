/* What the ports share: inputs, and comparing a kernel's output with scalar C's. */
#ifndef TESTS_PORTS_PORT_H
#define TESTS_PORTS_PORT_H

#include <simt/compare.h>
#include <simt/kernel.h>

#include <stdio.h>
#include <stdlib.h>

static inline int random_below(int limit)
{
    static unsigned state = 1;
    state = state * 1664525U + 1013904223U;
    return (int)(state >> 8) % limit;
}

static inline float random_fraction(void)
{
    return (float)random_below(1 << 24) / (1 << 24);
}

static inline void synchronize(void)
{
    if (simt_synchronize() != SIMT_OK)
        exit(EXIT_FAILURE);
}

/* Waits for the kernels, and ends the program unless they were right. */
static inline void require_close(const char *name, const void *actual, const void *expected,
                                 size_t count, simt_element element, double tolerance)
{
    simt_difference difference;
    synchronize();
    if (simt_compare_buffers(actual, expected, count, element,
                             (simt_tolerance){.absolute = tolerance}, &difference) == SIMT_OK &&
        difference.beyond_tolerance == 0)
        return;
    fprintf(stderr, "%s: the kernel and scalar C disagree\n", name);
    exit(EXIT_FAILURE);
}

#endif
