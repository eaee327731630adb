/* A kernel and its reference share an algorithm, so they could share a mistake. Here the less
 * obvious references meet other methods, and verification is shown able to fail. */
#include "registry.h"

#include "binomial/arguments.h"
#include "black_scholes/arguments.h"
#include "matmul/arguments.h"
#include "newton/arguments.h"
#include "softmax/arguments.h"
#include "sort/arguments.h"

#include <criterion/criterion.h>
#include <criterion/redirect.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static gallery_problem solved;

static void tear_down(void)
{
    gallery_tear_down(&solved);
}

TestSuite(references, .fini = tear_down);

static const void *solve(const char *name)
{
    const gallery_lesson *lesson = gallery_lessons;
    while (strcmp(lesson->name, name) != 0)
        lesson++;
    solved = gallery_set_up(lesson->rows, true);
    lesson->rows->reference(solved.arguments);
    return solved.arguments;
}

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

Test(references, the_network_sorts)
{
    const struct sort_arguments *p = solve("sort");
    int keys[p->n];
    memcpy(keys, p->keys, sizeof keys);
    qsort(keys, (size_t)p->n, sizeof *keys, ascending);
    cr_expect_eq(memcmp(keys, p->sorted, sizeof keys), 0);
}

Test(references, newton_finds_square_roots)
{
    const struct newton_arguments *p = solve("newton");
    for (int i = 0; i < p->n; i++)
        cr_assert_float_eq(p->roots[i], sqrtf(p->values[i]), 2e-5f);
}

static double exact_put(double spot, double strike, double years, double rate, double volatility)
{
    double deviation = volatility * sqrt(years);
    double d1 = (log(spot / strike) + rate * years) / deviation + deviation / 2;
    return (strike * exp(-rate * years) * erfc((d1 - deviation) / M_SQRT2) -
            spot * erfc(d1 / M_SQRT2)) /
           2;
}

Test(references, black_scholes_is_the_closed_form)
{
    const struct black_scholes_arguments *p = solve("black_scholes");
    for (int i = 0; i < p->n; i++)
        cr_assert_float_eq(p->put[i],
                           exact_put(p->spot[i], p->strike[i], p->years[i], p->rate, p->volatility),
                           1e-4);
}

Test(references, the_binomial_tree_approaches_the_closed_form)
{
    const struct binomial_arguments *p = solve("binomial");
    for (int i = 0; i < p->n; i++)
        cr_assert_float_eq(p->put[i],
                           exact_put(p->spot[i], p->strike[i], p->years[i], p->rate, p->volatility),
                           0.1);
}

Test(references, the_tiles_add_up_to_the_product)
{
    const struct matmul_arguments *p = solve("matmul");
    for (int i = 0; i < p->n * p->n; i++) {
        double sum = 0;
        for (int k = 0; k < p->n; k++)
            sum += (double)p->a[i - i % p->n + k] * p->b[k * p->n + i % p->n];
        cr_assert_float_eq(p->c[i], sum, 1e-4);
    }
}

Test(references, softmax_is_the_plain_formula_in_double)
{
    const struct softmax_arguments *p = solve("softmax");
    for (int first = 0; first < p->rows * p->columns; first += p->columns) {
        double sum = 0;
        for (int i = first; i < first + p->columns; i++)
            sum += exp((double)p->input[i]);
        for (int i = first; i < first + p->columns; i++)
            cr_assert_float_eq(p->output[i], exp((double)p->input[i]) / sum, 1e-7);
    }
}

static simt_status do_nothing(const void *arguments)
{
    (void)arguments;
    return SIMT_OK;
}

Test(references, verification_refuses_an_idle_kernel_and_a_spoiled_element,
     .init = cr_redirect_stderr)
{
    for (const gallery_lesson *lesson = gallery_lessons; lesson->name; lesson++) {
        const gallery_row *row = lesson->rows;
        gallery_problem problem = gallery_set_up(row, true);
        void *expected = gallery_expected_output(row, &problem);
        cr_expect(gallery_judge(row, &problem, expected, "scalar C"), "%s", row->name);

        ((uint32_t *)problem.output)[problem.output_count - 1] ^= 1U << 30;
        cr_expect_eq(gallery_judge(row, &problem, expected, "a spoiler"), row->outliers > 0, "%s",
                     row->name);
        row->reference(problem.arguments);
        cr_expect_not(gallery_verify(row, &problem, expected, do_nothing, "nobody"), "%s",
                      row->name);
        free(expected);
        gallery_tear_down(&problem);
    }
}
