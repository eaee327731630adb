/* Verifies one lesson at its small size, without the rest of the project:
 *
 *     simt run kernels/alone.c kernels/problem.c kernels/saxpy/kernel.c kernels/saxpy/reference.c
 */
#include "gallery.h"

#include <stdio.h>
#include <stdlib.h>

extern const gallery_row gallery_rows[];
gallery_launcher gallery_launch;

int main(void)
{
    int status = EXIT_SUCCESS;
    for (const gallery_row *row = gallery_rows; row->name; row++) {
        gallery_problem problem = gallery_set_up(row, true);
        void *expected = gallery_expected_output(row, &problem);
        if (gallery_verify(row, &problem, expected, gallery_launch, "simt"))
            printf("%s (%s) matches scalar C\n", row->name, problem.size);
        else
            status = EXIT_FAILURE;
        free(expected);
        gallery_tear_down(&problem);
    }
    return status;
}
