/* Runs a program under the checker, in a process of its own, and reads its report. */
#ifndef TESTS_CHECK_HARNESS_H
#define TESTS_CHECK_HARNESS_H

#include <criterion/criterion.h>
#include <jansson.h>

typedef struct checked_run {
    int status; /* As a shell gives it. */
    json_t *findings;
    char *text; /* Standard error. */
} checked_run;

/* Valid until the next call. Seed 0 runs blocks in order, and any other shuffles them. */
const checked_run *run_checked(void (*program)(void), int workers, unsigned seed);

/* Whatever the workers and the order of blocks, the kinds of the findings are `kinds`, in the
 * report's order and without repeats, and each of their lines has the comment "here". */
void expect_findings(void (*program)(void), const char *kinds);

/* With one worker, the printed report contains each text. The list ends with NULL. */
__attribute__((sentinel)) void expect_text(void (*program)(void), ...);

/* For programs: ends the process with a status that no case expects, unless `holds`. */
void require(bool holds);

/* For programs: a buffer from simt_malloc, for ints of `count` elements that are i * step. */
int *device_ints(int count, int step);

/* CASE(suite, name, kinds) { program } */
#define CASE(suite, name, kinds)      \
    static void name(void);           \
    Test(suite, name)                 \
    {                                 \
        expect_findings(name, kinds); \
    }                                 \
    static void name(void)

#endif
