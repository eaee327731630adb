/* What a lesson of the gallery is made of. Each is a directory with three files:
 *
 *     arguments.h   the sizes and buffers that every implementation receives
 *     kernel.c      the kernels and their launch, compiled once per back end
 *     reference.c   the same in scalar C, the inputs, and the lesson's rows in the benchmark */
#ifndef GALLERY_H
#define GALLERY_H

#include <simt/compare.h>
#include <simt/simt.h>

enum { GALLERY_MAX_BUFFERS = 8 };

typedef struct gallery_buffer {
    void *data;
    size_t bytes;
    bool is_input; /* Otherwise it is spoiled before each verified run. */
} gallery_buffer;

/* One instance of a lesson's problem. */
typedef struct gallery_problem {
    const void *arguments; /* The struct of the lesson's arguments.h. */
    char size[48];         /* In words, such as "1024 x 1024". */
    double work;           /* Of one run, in the row's unit. */

    void *output;
    size_t output_count;
    simt_element output_type;
    const void *output_initial; /* For an output that is updated in place; otherwise NULL. */

    struct {
        int width, height; /* 0 unless the output is a picture. */
        double white;
    } picture;

    gallery_buffer buffers[GALLERY_MAX_BUFFERS];
    int buffer_count;
    uint64_t random_state;
} gallery_problem;

/* One row of the benchmark. */
typedef struct gallery_row {
    const char *name;
    const char *summary;
    /* The small size is for tests, emulators and the checker. */
    void (*set_up)(gallery_problem *problem, bool small);
    void (*reference)(const void *arguments);
    const char *unit; /* What `work` counts, such as "B" or "flop". */
    simt_tolerance tolerance;
    /* The share of elements that may exceed the tolerance, where one rounding can flip a branch. */
    double outliers;
    bool has_barriers;
    /* How the ISPC twin gets the result, if not by the kernel's algorithm. */
    const char *ispc_method;
} gallery_row;

/* Queues a lesson's kernels. */
typedef simt_status gallery_launcher(const void *arguments);

/* Outside the project's build a lesson has no name of its own, so that alone.c can find it. */
#ifdef GALLERY_LINKED
#define GALLERY_ROWS(lesson) gallery_##lesson##_rows
#define GALLERY_LAUNCH(lesson) GALLERY_SYMBOL(lesson, GALLERY_VARIANT)
#else
#define GALLERY_ROWS(lesson) gallery_rows
#define GALLERY_LAUNCH(lesson) gallery_launch
#endif
#define GALLERY_SYMBOL(lesson, variant) GALLERY_PASTE(lesson, variant)
#define GALLERY_PASTE(lesson, variant) gallery_##lesson##_##variant

/* Begins the function that launches a lesson's kernels on the arguments `p`. */
#define GALLERY_LAUNCHER(lesson, p)                                         \
    static simt_status launch_##lesson(const struct lesson##_arguments *p); \
    gallery_launcher GALLERY_LAUNCH(lesson);                                \
    simt_status GALLERY_LAUNCH(lesson)(const void *arguments)               \
    {                                                                       \
        return launch_##lesson(arguments);                                  \
    }                                                                       \
    static simt_status launch_##lesson(const struct lesson##_arguments *p)

/* How many groups of `group` it takes to cover `count`. */
static inline int gallery_blocks(int count, int group)
{
    return (count + group - 1) / group;
}

static inline int gallery_min(int a, int b)
{
    return a < b ? a : b;
}

/* For set_up. Buffers come from simt_malloc and belong to the problem. When memory runs out, these
 * say so and end the process. */
void *gallery_input(gallery_problem *problem, int count, size_t element_bytes);
float *gallery_random_floats(gallery_problem *problem, int count, float low, float high);
int *gallery_random_ints(gallery_problem *problem, int count, int low, int high);
void *gallery_scratch(gallery_problem *problem, int count, size_t element_bytes);
void *gallery_output(gallery_problem *problem, int count, simt_element type);
void gallery_keep_arguments(gallery_problem *problem, const void *arguments, size_t bytes);
__attribute__((format(printf, 3, 4))) void gallery_describe(gallery_problem *problem, double work,
                                                            const char *size_format, ...);
/* The same sequence for every problem. Both ends are included. */
int gallery_random_int(gallery_problem *problem, int low, int high);

/* For those who run a lesson. */
gallery_problem gallery_set_up(const gallery_row *row, bool small);
void gallery_tear_down(gallery_problem *problem);

/* Spoils the output and the scratch buffers, so that no run passes on the work of the one before.
 */
void gallery_reset(const gallery_problem *problem);

/* The caller frees these. */
void *gallery_copy_output(const gallery_problem *problem);
void *gallery_expected_output(const gallery_row *row, const gallery_problem *problem);

/* Compares the output with `expected`, and returns whether the row accepts the difference. */
bool gallery_matches(const gallery_row *row, const gallery_problem *problem, const void *expected,
                     simt_difference *difference);

/* The first launches and waits, the second compares, and the third resets and does both. When they
 * return false they have printed why, naming `who` as the implementation. */
bool gallery_run(const gallery_row *row, const gallery_problem *problem, gallery_launcher *launch,
                 const char *who);
bool gallery_judge(const gallery_row *row, const gallery_problem *problem, const void *expected,
                   const char *who);
bool gallery_verify(const gallery_row *row, const gallery_problem *problem, const void *expected,
                    gallery_launcher *launch, const char *who);

#endif
