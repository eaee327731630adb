/* Kernels that elsewhere.c defines and test_launch.c launches. */
#ifndef TESTS_ELSEWHERE_H
#define TESTS_ELSEWHERE_H

#include <simt/simt.h>

typedef struct bundle {
    char tag;
    double values[40];
} bundle;

SIMT_DECLARE_KERNEL(add_up, (char, tiny), (bundle, big), (float, real), (long long, wide),
                    (double *, sum));

/* Launches that file's own kernel called `namesake`, which stores 2. */
simt_status launch_other_namesake(int *result);

#endif
