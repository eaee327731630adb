#include "../gallery.h"
#include "arguments.h"

enum { LONGEST_ROW = 200 };

static void reference(const void *arguments)
{
    const struct spmv_arguments *p = arguments;
    for (int row = 0; row < p->rows; row++) {
        float sum = 0;
        for (int k = p->starts[row]; k < p->starts[row + 1]; k++)
            sum += p->entries[k] * p->x[p->columns[k]];
        p->y[row] = sum;
    }
}

static void set_up(gallery_problem *problem, bool small)
{
    struct spmv_arguments p = {.rows = small ? 203 : 40003};
    int *starts = gallery_input(problem, p.rows + 1, sizeof *starts);
    starts[0] = 0;
    for (int row = 0; row < p.rows; row++)
        starts[row + 1] = starts[row] + gallery_random_int(problem, 0, LONGEST_ROW);
    int entries = starts[p.rows];
    p.starts = starts;
    p.columns = gallery_random_ints(problem, entries, 0, p.rows - 1);
    p.entries = gallery_random_floats(problem, entries, -1, 1);
    p.x = gallery_random_floats(problem, p.rows, -1, 1);
    p.y = gallery_output(problem, p.rows, SIMT_ELEMENT_FLOAT);
    gallery_describe(problem, 2.0 * entries, "%d rows", p.rows);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(spmv)[] = {
    {
        .name = "spmv",
        .summary = "a sparse matrix times a vector, a warp per row",
        .set_up = set_up,
        .reference = reference,
        .unit = "flop",
        .tolerance = {.absolute = 5e-5},
    },
    {0},
};
