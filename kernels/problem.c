/* Making, resetting and verifying the problems that lessons solve. */
#include "gallery.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every output has 32-bit elements. With all bits set, a float is a NaN. */
enum { OUTPUT_ELEMENT_BYTES = 4, SPOILED_BYTE = 0xff };

static void *require(void *memory, size_t bytes)
{
    if (!memory) {
        fprintf(stderr, "simt: the gallery cannot allocate %zu bytes\n", bytes);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static void *add_buffer(gallery_problem *problem, size_t bytes, bool is_input)
{
    if (problem->buffer_count == GALLERY_MAX_BUFFERS) {
        fprintf(stderr, "simt: a lesson may have at most %d buffers\n", GALLERY_MAX_BUFFERS);
        exit(EXIT_FAILURE);
    }
    void *data = require(simt_malloc(bytes), bytes);
    problem->buffers[problem->buffer_count++] = (gallery_buffer){data, bytes, is_input};
    return data;
}

static uint32_t random_bits(gallery_problem *problem)
{
    problem->random_state = problem->random_state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(problem->random_state >> 32);
}

int gallery_random_int(gallery_problem *problem, int low, int high)
{
    uint64_t choices = (uint64_t)((int64_t)high - low + 1);
    return (int)(low + (int64_t)(random_bits(problem) * choices >> 32));
}

void *gallery_input(gallery_problem *problem, int count, size_t element_bytes)
{
    return add_buffer(problem, (size_t)count * element_bytes, true);
}

float *gallery_random_floats(gallery_problem *problem, int count, float low, float high)
{
    float *values = gallery_input(problem, count, sizeof *values);
    for (int i = 0; i < count; i++)
        values[i] = low + (high - low) * (float)(random_bits(problem) >> 8) * 0x1p-24f;
    return values;
}

int *gallery_random_ints(gallery_problem *problem, int count, int low, int high)
{
    int *values = gallery_input(problem, count, sizeof *values);
    for (int i = 0; i < count; i++)
        values[i] = gallery_random_int(problem, low, high);
    return values;
}

void *gallery_scratch(gallery_problem *problem, int count, size_t element_bytes)
{
    return add_buffer(problem, (size_t)count * element_bytes, false);
}

void *gallery_output(gallery_problem *problem, int count, simt_element type)
{
    problem->output = gallery_scratch(problem, count, OUTPUT_ELEMENT_BYTES);
    problem->output_count = (size_t)count;
    problem->output_type = type;
    return problem->output;
}

void gallery_keep_arguments(gallery_problem *problem, const void *arguments, size_t bytes)
{
    problem->arguments = memcpy(add_buffer(problem, bytes, true), arguments, bytes);
}

void gallery_describe(gallery_problem *problem, double work, const char *size_format, ...)
{
    va_list sizes;
    va_start(sizes, size_format);
    vsnprintf(problem->size, sizeof problem->size, size_format, sizes);
    va_end(sizes);
    problem->work = work;
}

gallery_problem gallery_set_up(const gallery_row *row, bool small)
{
    gallery_problem problem = {.random_state = 1};
    row->set_up(&problem, small);
    return problem;
}

void gallery_tear_down(gallery_problem *problem)
{
    while (problem->buffer_count > 0)
        simt_free(problem->buffers[--problem->buffer_count].data);
}

static size_t output_bytes(const gallery_problem *problem)
{
    return problem->output_count * OUTPUT_ELEMENT_BYTES;
}

void gallery_reset(const gallery_problem *problem)
{
    for (int i = 0; i < problem->buffer_count; i++) {
        const gallery_buffer *buffer = &problem->buffers[i];
        if (buffer->data == problem->output && problem->output_initial)
            memcpy(buffer->data, problem->output_initial, buffer->bytes);
        else if (!buffer->is_input)
            memset(buffer->data, SPOILED_BYTE, buffer->bytes);
    }
}

void *gallery_copy_output(const gallery_problem *problem)
{
    size_t bytes = output_bytes(problem);
    return memcpy(require(malloc(bytes), bytes), problem->output, bytes);
}

void *gallery_expected_output(const gallery_row *row, const gallery_problem *problem)
{
    gallery_reset(problem);
    row->reference(problem->arguments);
    return gallery_copy_output(problem);
}

bool gallery_matches(const gallery_row *row, const gallery_problem *problem, const void *expected,
                     simt_difference *difference)
{
    return simt_compare_buffers(problem->output, expected, problem->output_count,
                                problem->output_type, row->tolerance, difference) == SIMT_OK &&
           (double)difference->beyond_tolerance <= row->outliers * (double)problem->output_count;
}

bool gallery_run(const gallery_row *row, const gallery_problem *problem, gallery_launcher *launch,
                 const char *who)
{
    if (launch(problem->arguments) == SIMT_OK && simt_synchronize() == SIMT_OK)
        return true;
    simt_get_last_error();
    fprintf(stderr, "simt: %s by %s failed: %s\n", row->name, who, simt_last_error_message());
    return false;
}

bool gallery_judge(const gallery_row *row, const gallery_problem *problem, const void *expected,
                   const char *who)
{
    simt_difference difference = {0};
    if (gallery_matches(row, problem, expected, &difference))
        return true;
    fprintf(stderr, "simt: %s by %s is wrong in %zu of %zu elements, by up to %g\n", row->name, who,
            difference.beyond_tolerance, problem->output_count, difference.largest_error);
    return false;
}

bool gallery_verify(const gallery_row *row, const gallery_problem *problem, const void *expected,
                    gallery_launcher *launch, const char *who)
{
    gallery_reset(problem);
    return gallery_run(row, problem, launch, who) && gallery_judge(row, problem, expected, who);
}
