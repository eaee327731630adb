#include "../gallery.h"
#include "arguments.h"

static void reference(const void *arguments)
{
    const struct compaction_arguments *p = arguments;
    int count = 0;
    for (int i = 0; i < p->n; i++)
        if (p->values[i] > 0)
            p->kept[count++] = p->values[i];
    *p->kept_count = count;
}

static void set_up(gallery_problem *problem, bool small)
{
    /* Even the small size has more blocks than the second launch can scan at once. */
    struct compaction_arguments p = {.n = small ? 70001 : 4000003};
    p.values = gallery_random_ints(problem, p.n, -1000000, 1000000);
    p.offsets = gallery_scratch(problem, gallery_blocks(p.n, COMPACTION_BLOCK), sizeof(int));
    p.kept = gallery_output(problem, p.n + 1, SIMT_ELEMENT_INT32);
    p.kept_count = p.kept + p.n;
    gallery_describe(problem, p.n, "%d", p.n);
    gallery_keep_arguments(problem, &p, sizeof p);
}

const gallery_row GALLERY_ROWS(compaction)[] = {
    {
        .name = "compaction",
        .summary = "a prefix scan that packs the positive values together",
        .set_up = set_up,
        .reference = reference,
        .unit = "value",
        .has_barriers = true,
        .ispc_method = "packed_store_active in place of the scan within a block",
    },
    {0},
};
