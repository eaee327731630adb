/* What the runtime itself costs. */
#include "bench.h"

#include "lineup.h"
#include "native/probes.h"
#include "opencl.h"
#include "runtime/platform.h"
#include "table.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    THREADS = 256,
    WARPS = THREADS / SIMT_WARP_SIZE,
    EMPTY_BLOCKS = 1 << 18,
    STORE_BLOCKS = 1 << 11,
    BARRIER_BLOCKS = 1 << 8,
    BARRIERS = 100,
    SCALE_BLOCKS = 1 << 14,
};

/* In seconds. Those of a block, a barrier and a thread are of one worker's time. */
typedef struct overheads {
    double launch, pocl_launch;
    double block, barrier;
    double thread, pthread;
    struct grid_cost {
        int blocks;
        double seconds;
        size_t peak_bytes;
    } grids[2];
    const char *pocl_absence;
} overheads;

static bench_call probe(const bench_settings *settings, const char *name, const void *arguments)
{
    return (bench_call){.launch = lineup_native(name, settings->isa), .arguments = arguments};
}

/* The peak never falls, so this comes before anything else has raised it. */
static bool time_grids(const bench_settings *settings, overheads *found)
{
    for (int i = 0; i < 2; i++) {
        struct barriers_arguments arguments = {SCALE_BLOCKS * (i == 0 ? 1 : 10), THREADS, 1};
        bench_call call = probe(settings, "barriers", &arguments);
        simt_contender contender = bench_contender(&call);
        simt_timing timing;
        if (!bench_time(&contender, 1, settings->seconds, &timing))
            return false;
        found->grids[i] =
            (struct grid_cost){arguments.blocks, timing.best, simt_platform_peak_memory_bytes()};
    }
    return true;
}

static bool time_blocks(const bench_settings *settings, overheads *found)
{
    struct empty_arguments empty = {EMPTY_BLOCKS, SIMT_WARP_SIZE};
    struct barriers_arguments few = {BARRIER_BLOCKS, THREADS, 1};
    struct barriers_arguments many = {BARRIER_BLOCKS, THREADS, 1 + BARRIERS};
    bench_call calls[] = {probe(settings, "empty", &empty), probe(settings, "barriers", &few),
                          probe(settings, "barriers", &many)};
    simt_contender contenders[] = {bench_contender(&calls[0]), bench_contender(&calls[1]),
                                   bench_contender(&calls[2])};
    simt_timing timings[3];
    if (!bench_time(contenders, 3, settings->seconds, timings))
        return false;
    int workers = settings->device.workers;
    found->block = timings[0].best * workers / (double)EMPTY_BLOCKS;
    found->barrier =
        (timings[2].best - timings[1].best) * workers / (BARRIER_BLOCKS * WARPS * BARRIERS);
    return true;
}

static void *store_index(void *slot)
{
    *(int *)slot = 0;
    return NULL;
}

/* A thread that cannot be made leaves the slot as it was. */
static void create_and_join(void *slot)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, store_index, slot) == 0)
        pthread_join(thread, NULL);
}

static bool time_threads(const bench_settings *settings, overheads *found)
{
    enum { COUNT = STORE_BLOCKS * THREADS };
    struct store_arguments store = {STORE_BLOCKS, THREADS, calloc(COUNT, sizeof(int))};
    int slot = -1;
    bench_call call = probe(settings, "store", &store);
    simt_contender contenders[] = {bench_contender(&call),
                                   {.run = create_and_join, .context = &slot}};
    simt_timing timings[2];
    bool right =
        store.indices && bench_time(contenders, 2, settings->seconds, timings) && slot == 0;
    for (int i = 0; right && i < COUNT; i++)
        right = store.indices[i] == i;
    free(store.indices);
    if (!right) {
        fputs("simt: the threads that were timed did not all store their index\n", stderr);
        return false;
    }
    found->thread = timings[0].best * settings->device.workers / (double)COUNT;
    found->pthread = timings[1].best;
    return true;
}

static bool time_launches(const bench_settings *settings, overheads *found, json_t *report)
{
    struct empty_arguments empty = {1, SIMT_WARP_SIZE};
    bench_call calls[] = {probe(settings, "empty", &empty), {lineup_opencl("empty"), &empty, 0}};
    simt_contender contenders[] = {bench_contender(&calls[0]), bench_contender(&calls[1])};
    size_t count = 1;
    if (settings->against[BENCH_POCL])
        found->pocl_absence = opencl_open(settings->device.workers);
    if (settings->against[BENCH_POCL] && !found->pocl_absence) {
        json_object_set_new(json_object_get(report, "compilers"), "pocl",
                            json_string(opencl_version()));
        opencl_load("empty", NULL);
        calls[1].launch(&empty); /* The first launch compiles. */
        count = 2;
    }
    simt_timing timings[2] = {[1].best = NAN};
    bool timed = bench_time(contenders, count, settings->seconds, timings);
    opencl_unload();
    opencl_close();
    found->launch = timings[0].best;
    found->pocl_launch = timings[1].best;
    return timed;
}

static void add_row(table *out, const char *what, double seconds, const char *peer, double theirs)
{
    table_row(out);
    table_cell(out, "%s", what);
    table_duration(out, seconds);
    if (isnan(theirs))
        return;
    table_cell(out, "%s", peer);
    table_duration(out, theirs);
    table_ratio(out, theirs / seconds);
}

static void print(const bench_settings *settings, const overheads *found)
{
    table out = table_new();
    table_text_column(&out, "Cost of");
    table_column(&out, "simt");
    table_text_column(&out, "Beside");
    table_column(&out, "time");
    table_column(&out, "ratio");
    add_row(&out, "an empty launch and wait", found->launch, "PoCL", found->pocl_launch);
    add_row(&out, "an empty block of one warp", found->block, NULL, NAN);
    add_row(&out, "a barrier, for each warp", found->barrier, NULL, NAN);
    add_row(&out, "a thread that stores its index", found->thread, "pthread_create and join",
            found->pthread);
    table_note(&out, "The costs of a block, a barrier and a thread are in one worker's time.");
    if (found->pocl_absence)
        table_note(&out, "Missing: %s.", found->pocl_absence);
    table_print(&out, settings->text);
    table_free(&out);

    out = table_new();
    table_column(&out, "Threads, with one barrier");
    table_column(&out, "time");
    table_column(&out, "peak memory");
    for (int i = 0; i < 2; i++) {
        table_row(&out);
        table_cell(&out, "%d", found->grids[i].blocks * THREADS);
        table_duration(&out, found->grids[i].seconds);
        table_cell(&out, "%.1f MiB", (double)found->grids[i].peak_bytes / (1 << 20));
    }
    fputc('\n', settings->text);
    table_print(&out, settings->text);
    table_free(&out);
}

static json_t *grid_json(const struct grid_cost *grid)
{
    return json_pack("{s:i, s:f, s:I}", "threads", grid->blocks * THREADS, "seconds", grid->seconds,
                     "peak_bytes", (json_int_t)grid->peak_bytes);
}

bool bench_overheads(const bench_settings *settings, json_t *report)
{
    overheads found = {0};
    if (!time_grids(settings, &found) || !time_blocks(settings, &found) ||
        !time_threads(settings, &found) || !time_launches(settings, &found, report))
        return false;
    bench_print_machine(settings, report);
    print(settings, &found);
    json_object_set_new(report, "overheads",
                        json_pack("{s:f, s:o, s:f, s:f, s:f, s:f, s:[o, o]}", "launch",
                                  found.launch, "pocl_launch", bench_number(found.pocl_launch),
                                  "block", found.block, "barrier_per_warp", found.barrier, "thread",
                                  found.thread, "pthread", found.pthread, "grids",
                                  grid_json(&found.grids[0]), grid_json(&found.grids[1])));
    return true;
}
