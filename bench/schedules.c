/* The pool's scheduling policies, on work of several shapes. */
#include "bench.h"

#include "lineup.h"
#include "native/probes.h"
#include "table.h"

#include <math.h>
#include <string.h>

enum { BLOCKS = 1024, THREADS = BLOCKS * SIMT_WARP_SIZE, POLICIES = 3, SEED = 1 };

static const struct policy {
    const char *key;
    const char *heading;
    simt_schedule schedule;
} policies[POLICIES] = {
    {"first_come", "first come ms", SIMT_SCHEDULE_FIRST_COME},
    {"static", "static ms", SIMT_SCHEDULE_STATIC},
    {"random", "random ms", SIMT_SCHEDULE_RANDOM},
};

/* Each gives a block's cost, as a multiple of the mean. */
static double even(int block)
{
    (void)block;
    return 1;
}

static double skewed(int block)
{
    return 4 * pow(1 - (block + 0.5) / (double)BLOCKS, 3);
}

static double late_giant(int block)
{
    return block == BLOCKS - 1 ? (double)BLOCKS / 4.0 : 0.75;
}

static const struct shape {
    const char *name;
    const char *description;
    double (*cost)(int block);
} shapes[] = {
    {"even", "all blocks cost the same", even},
    {"skewed", "the cost falls steeply from the first block to the last", skewed},
    {"late_giant", "the last block is a quarter of the work", late_giant},
    {0},
};

typedef struct workload {
    int steps[BLOCKS];
    uint32_t results[THREADS];
    uint32_t expected[BLOCKS]; /* Of each block's last thread. */
} workload;

typedef struct entrant {
    gallery_launcher *launch;
    const struct work_arguments *arguments;
    simt_schedule schedule;
} entrant;

static void set_up(workload *work, const struct shape *shape, int mean_steps)
{
    for (int block = 0; block < BLOCKS; block++) {
        work->steps[block] = (int)lround(mean_steps * shape->cost(block));
        uint32_t state = (uint32_t)((block + 1) * SIMT_WARP_SIZE - 1);
        for (int step = 0; step < work->steps[block]; step++)
            state = PROBE_STEP(state);
        work->expected[block] = state;
    }
}

static void choose_policy(void *context)
{
    simt_set_schedule(((const entrant *)context)->schedule, SEED);
}

static void run(void *context)
{
    const entrant *self = context;
    self->launch(self->arguments);
}

static bool verify(workload *work, entrant *who, const char *policy)
{
    memset(work->results, 0, sizeof work->results);
    choose_policy(who);
    run(who);
    bool right = simt_synchronize() == SIMT_OK;
    for (int block = 0; right && block < BLOCKS; block++)
        right = work->results[(block + 1) * SIMT_WARP_SIZE - 1] == work->expected[block];
    if (!right)
        fprintf(stderr, "simt: the %s schedule gave a wrong result\n", policy);
    return right;
}

static bool time_shape(const bench_settings *settings, const struct shape *shape,
                       simt_timing timings[POLICIES])
{
    static workload work;
    set_up(&work, shape, settings->small ? 20 : 4000);
    struct work_arguments arguments = {BLOCKS, work.steps, work.results};
    entrant entrants[POLICIES];
    simt_contender contenders[POLICIES];
    for (int i = 0; i < POLICIES; i++) {
        entrants[i] =
            (entrant){lineup_native("work", settings->isa), &arguments, policies[i].schedule};
        contenders[i] = (simt_contender){run, &entrants[i], choose_policy};
        if (!verify(&work, &entrants[i], policies[i].key))
            return false;
    }
    return bench_time(contenders, POLICIES, settings->seconds, timings);
}

static json_t *add_shape(table *out, const struct shape *shape, const simt_timing timings[POLICIES])
{
    json_t *entry = json_pack("{s:s}", "work", shape->name);
    table_row(out);
    table_cell(out, "%s", shape->name);
    for (int i = 0; i < POLICIES; i++) {
        table_milliseconds(out, timings[i]);
        if (i > 0)
            table_ratio(out, timings[i].best / timings[0].best);
        json_object_set_new(entry, policies[i].key, bench_timing_json(timings[i]));
    }
    table_note(out, "%s: %s.", shape->name, shape->description);
    return entry;
}

bool bench_schedules(const bench_settings *settings, json_t *report)
{
    table out = table_new();
    table_text_column(&out, "Work");
    for (int i = 0; i < POLICIES; i++) {
        table_column(&out, policies[i].heading);
        if (i > 0)
            table_column(&out, "ratio");
    }
    table_note(&out, "%d blocks, with the same total work in each row. A ratio is over first come.",
               BLOCKS);

    json_t *entries = json_array();
    bool succeeded = true;
    for (const struct shape *shape = shapes; shape->name && succeeded; shape++) {
        simt_timing timings[POLICIES];
        succeeded = time_shape(settings, shape, timings);
        if (succeeded)
            json_array_append_new(entries, add_shape(&out, shape, timings));
    }
    json_object_set_new(report, "schedules", entries);
    bench_print_machine(settings, report);
    table_print(&out, settings->text);
    table_free(&out);
    return succeeded;
}
