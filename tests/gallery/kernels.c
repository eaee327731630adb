/* Every kernel of the gallery on one back end, against its scalar reference. */
#include "gallery_lessons.h"
#include "registry.h"

#include <criterion/criterion.h>

#include <stdlib.h>
#include <string.h>

#define DECLARE(lesson) gallery_launcher GALLERY_LAUNCH(lesson);
#define ENTRY(lesson) GALLERY_LAUNCH(lesson),

GALLERY_LESSONS(DECLARE)

/* In the order of gallery_lessons. */
static gallery_launcher *const launchers[] = {GALLERY_LESSONS(ENTRY)};

typedef void row_test(const gallery_row *row, const gallery_problem *problem, const void *expected,
                      gallery_launcher *launch);

static void for_each_row(row_test *test)
{
    for (size_t i = 0; i < sizeof launchers / sizeof *launchers; i++) {
        for (const gallery_row *row = gallery_lessons[i].rows; row->name; row++) {
            gallery_problem problem = gallery_set_up(row, true);
            void *expected = gallery_expected_output(row, &problem);
            test(row, &problem, expected, launchers[i]);
            free(expected);
            gallery_tear_down(&problem);
        }
    }
}

static void expect_same_right_bits(const gallery_row *row, const gallery_problem *problem,
                                   const void *expected, gallery_launcher *launch)
{
    static const int worker_counts[] = {1, 2, 7};
    void *first = NULL;
    for (size_t i = 0; i < 3; i++) {
        int workers = worker_counts[i];
        cr_assert_eq(simt_set_workers(workers), SIMT_OK);
        cr_expect(gallery_verify(row, problem, expected, launch, "simt"), "%s on %d workers",
                  row->name, workers);
        first = first ? first : gallery_copy_output(problem);
        cr_expect_eq(memcmp(first, problem->output, problem->output_count * sizeof(int)), 0,
                     "%s differs between 1 and %d workers", row->name, workers);
    }
    free(first);
}

Test(gallery, matches_scalar_c_with_the_same_bits_on_1_2_and_7_workers)
{
    for_each_row(expect_same_right_bits);
}

static void expect_right(const gallery_row *row, const gallery_problem *problem,
                         const void *expected, gallery_launcher *launch)
{
    cr_expect(gallery_verify(row, problem, expected, launch, "simt"), "%s", row->name);
}

Test(gallery, does_not_depend_on_the_order_of_blocks)
{
    cr_assert_eq(simt_set_schedule(SIMT_SCHEDULE_RANDOM, 5), SIMT_OK);
    for_each_row(expect_right);
}
