#include "compaction/arguments.h"
#include "twin.isph"

static const uniform int compaction_share = 8192;

static task void compaction_count(const uniform compaction_arguments p)
{
    int count = 0;
    foreach (i = SHARE(p.n, compaction_share))
        count += (int)(p.values[i] > 0);
    p.offsets[taskIndex] = reduce_add(count);
}

// packed_store_active2 does not branch, but may write one place too far, which in the output would
// belong to the next task.
static task void compaction_pack(const uniform compaction_arguments p)
{
    uniform int packed[compaction_share + 1];
    uniform int count = 0;
    foreach (i = SHARE(p.n, compaction_share)) {
        int value = p.values[i];
        if (value > 0)
            count += packed_store_active2(&packed[count], value);
    }
    memcpy(&p.kept[p.offsets[taskIndex]], packed, count * sizeof(uniform int));
}

TWIN(compaction, p)
{
    uniform int tasks = tasks_for(p->n, compaction_share);
    launch[tasks] compaction_count(*p);
    sync;

    uniform int total = 0;
    for (uniform int i = 0; i < tasks; i++) {
        uniform int count = p->offsets[i];
        p->offsets[i] = total;
        total += count;
    }
    *p->kept_count = total;
    launch[tasks] compaction_pack(*p);
}
