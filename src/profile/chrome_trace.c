/* The timeline in Chrome's Trace Event format, which Perfetto opens. */
#include "profile/formats.h"
#include "report/output.h"

enum { WORKERS_PROCESS = 1, LAUNCHES_PROCESS = 2 };

typedef struct trace {
    json_t *events;
    uint64_t origin;
} trace;

static void add_name(const trace *to, const char *of, int process, int thread, json_t *name)
{
    json_array_append_new(to->events, json_pack("{ss ss si si s{so}}", "ph", "M", "name", of, "pid",
                                                process, "tid", thread, "args", "name", name));
}

static void add_slice(const trace *to, const simt_launch_record *launch, int process,
                      const simt_span *span, json_t *arguments)
{
    json_array_append_new(to->events,
                          json_pack("{ss so ss si si sf sf so}", "ph", "X", "name",
                                    simt_json_text(launch->kernel->site.text), "cat",
                                    process == WORKERS_PROCESS ? "block" : "launch", "pid", process,
                                    "tid", span->worker + 1, "ts",
                                    (double)(span->start - to->origin) / 1e3, "dur",
                                    (double)(span->end - span->start) / 1e3, "args", arguments));
}

/* Slices of one track may not overlap, and launches of different streams do. */
static int free_track(uint64_t busy_until[], const simt_launch_record *launch)
{
    int track = 0;
    while (track < SIMT_PROFILE_LISTED_LAUNCHES - 1 && busy_until[track] > launch->start)
        track++;
    busy_until[track] = launch->end;
    return track;
}

static void add_launch(const trace *to, const simt_launch_record *launch, int number, int track)
{
    simt_span whole = {.start = launch->start, .end = launch->end, .worker = track};
    add_slice(to, launch, LAUNCHES_PROCESS, &whole,
              json_pack("{si ss ss}", "launch", number, "grid", simt_dim_phrase(launch->grid).text,
                        "block", simt_dim_phrase(launch->block).text));
    for (size_t i = 0; launch->detail && i < launch->detail->span_count; i++) {
        const simt_span *span = &launch->detail->spans[i];
        add_slice(to, launch, WORKERS_PROCESS, span,
                  json_pack("{si sI sI}", "launch", number, "block", (json_int_t)span->block,
                            "blocks", (json_int_t)span->blocks));
    }
}

json_t *simt_profile_chrome_trace(const simt_view *view)
{
    const simt_archive *archive = view->archive;
    trace to = {json_array(), UINT64_MAX};
    int workers = 0;
    for (size_t i = 0; i < archive->count; i++) {
        const simt_launch_record *launch = &archive->records[i];
        to.origin = launch->start < to.origin ? launch->start : to.origin;
        workers = launch->workers > workers ? launch->workers : workers;
    }
    add_name(&to, "process_name", WORKERS_PROCESS, 0, json_string("workers"));
    add_name(&to, "process_name", LAUNCHES_PROCESS, 0, json_string("launches"));
    for (int worker = 0; worker < workers; worker++)
        add_name(&to, "thread_name", WORKERS_PROCESS, worker + 1,
                 json_sprintf("worker %d", worker));

    uint64_t busy_until[SIMT_PROFILE_LISTED_LAUNCHES] = {0};
    for (size_t i = 0; i < archive->count; i++)
        add_launch(&to, &archive->records[i], (int)i, free_track(busy_until, &archive->records[i]));
    /* The events come first, for readers that stop at a key that they do not know. */
    return json_pack("{so si}", "traceEvents", to.events, "version", 1);
}
