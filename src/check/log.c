#include "check/log.h"

#include "check/lanes.h"
#include "check/sites.h"
#include "report/finding.h"
#include "report/output.h"
#include "report/start.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *kind;
    bool is_error;
    const char *fix;
} faults[SIMT_FAULT_COUNT] = {
    [SIMT_FAULT_LAUNCH_REFUSED] = {"launch-refused", true,
                                   "keep (grid, block, shared bytes) within the limit, and check "
                                   "the status that SIMT_LAUNCH returns"},
    [SIMT_FAULT_OUT_OF_BOUNDS] = {"out-of-bounds", true,
                                  "guard the access with IF (index < length), or correct the index "
                                  "or the size"},
    [SIMT_FAULT_NULL_POINTER] = {"out-of-bounds", true,
                                 "allocate the buffer, and check that the allocation succeeded"},
    [SIMT_FAULT_MISALIGNED] = {"misaligned", true,
                               "keep the address a multiple of the element's size"},
    [SIMT_FAULT_USE_AFTER_FREE] = {"use-after-free", true,
                                   "call simt_free after the last launch that uses the buffer"},
    [SIMT_FAULT_DOUBLE_FREE] = {"double-free", true, "free each buffer once"},
    [SIMT_FAULT_INVALID_FREE] = {"invalid-free", true,
                                 "pass simt_free the very pointer that simt_malloc returned"},
    [SIMT_FAULT_DIVERGENT_BARRIER] = {"divergent-barrier", true,
                                      "move the barrier out of the branch or loop, or give the "
                                      "whole block the same condition"},
    [SIMT_FAULT_BARRIER_MISMATCH] = {"barrier-mismatch", true,
                                     "let every warp of the block wait at the same "
                                     "__syncthreads(), after the branch"},
    [SIMT_FAULT_CALLER_NOT_IN_MASK] = {"mask-mismatch", true,
                                       "name every calling lane in the mask, or call under an IF "
                                       "that admits only the mask's lanes"},
    [SIMT_FAULT_ABSENT_FROM_COLLECTIVE] = {"mask-mismatch", true,
                                           "move the call out of the branch, or make the mask with "
                                           "__ballot_sync on the branch's condition"},
    [SIMT_FAULT_SHUFFLE_WIDTH] = {"shuffle-width", true, "use a width of 1, 2, 4, 8, 16 or 32"},
    [SIMT_FAULT_UNDEFINED_SHUFFLE] = {"undefined-shuffle", true,
                                      "use the value only if its source lane is in the mask, or "
                                      "let all lanes take part with a neutral value"},
    [SIMT_FAULT_SHARED_RACE] = {"shared-race", true,
                                "put __syncthreads() between the two accesses, or use an atomic"},
    [SIMT_FAULT_RACE_IN_BLOCK] = {"global-race", true,
                                  "give each thread its own element, use an atomic, or put "
                                  "__syncthreads() between the two accesses"},
    [SIMT_FAULT_RACE_BETWEEN_BLOCKS] = {"global-race", true,
                                        "no barrier orders two blocks: use an atomic, a second "
                                        "launch, or __threadfence() and then an atomic flag"},
    [SIMT_FAULT_UNWRITTEN] = {"uninitialized-read", true,
                              "write the element first, or keep these threads from reading it"},
    [SIMT_FAULT_DEADLOCK] = {"warp-deadlock", true,
                             "do the work and unlock inside the loop, under IF (acquired), or let "
                             "one lane take the lock for its warp"},
    [SIMT_FAULT_KERNEL_FAILED] = {"kernel-failed", true,
                                  "see the launch's error message; simt_check_register gives other "
                                  "buffers the bounds checks of simt_malloc"},
    [SIMT_FAULT_WARP_HAZARD] = {"warp-hazard", false,
                                "put __syncwarp() between the two accesses: a GPU's lanes need not "
                                "run in lockstep"},
    [SIMT_FAULT_COLLIDING_LANES] = {"warp-hazard", false,
                                    "let one lane store, or use an atomic: which value stays is "
                                    "unspecified"},
    [SIMT_FAULT_ABSENT_FROM_SYNCWARP] = {"mask-mismatch", false,
                                         "move __syncwarp out of the branch, or pass it the mask "
                                         "of the branch's lanes"},
    [SIMT_FAULT_BARRIER_AFTER_RETURN] = {"barrier-after-return", false,
                                         "guard the work with IF, so that every thread reaches the "
                                         "barrier"},
};

typedef struct entry {
    simt_sighting first;
    uint64_t count;
    json_t *finding;
} entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static entry *entries;
static size_t entry_count;

static char *json_path;

const char *simt_format_lanes(char text[SIMT_LANES_TEXT_BYTES], uint32_t lanes, int offset)
{
    char *end = text;
    *end = '\0';
    uint32_t starts = lanes & ~(lanes << 1), ends = lanes & ~(lanes >> 1);
    EACH_LANE (start, starts) {
        uint32_t stop = first_lane(ends >> start) + start;
        end += sprintf(end, "%s%d", end == text ? "" : ", ", offset + (int)start);
        if (stop > start)
            end += sprintf(end, "-%d", offset + (int)stop);
    }
    return text;
}

static simt_index3 coordinates_of(uint64_t linear, simt_index3 dim)
{
    uint64_t x = (uint64_t)dim.x, y = (uint64_t)dim.y;
    return (simt_index3){(int)(linear % x), (int)(linear / x % y), (int)(linear / x / y)};
}

static const char *format_index(char text[static 48], simt_index3 index, simt_index3 dim)
{
    if (dim.z > 1)
        sprintf(text, "(%d, %d, %d)", index.x, index.y, index.z);
    else if (dim.y > 1)
        sprintf(text, "(%d, %d)", index.x, index.y);
    else
        sprintf(text, "%d", index.x);
    return text;
}

static void add_actor(json_t *finding, const simt_sighting *sighting, const simt_actor *actor)
{
    int offset = actor->warp * SIMT_WARP_SIZE;
    simt_index3 dim = sighting->block_dim;
    simt_index3 block = coordinates_of(actor->block, sighting->grid);
    simt_index3 thread = coordinates_of((uint64_t)offset + first_lane(actor->lanes), dim);

    char threads[SIMT_LANES_TEXT_BYTES + 16], text[SIMT_LANES_TEXT_BYTES], note[512];
    if (!has_several_lanes(actor->lanes))
        sprintf(threads, "thread %s", format_index(text, thread, dim));
    else if (dim.y == 1 && dim.z == 1)
        sprintf(threads, "threads %s", simt_format_lanes(text, actor->lanes, offset));
    else
        snprintf(threads, sizeof threads, "thread %.48s and %d more of its warp",
                 format_index(text, thread, dim), __builtin_popcount(actor->lanes) - 1);
    snprintf(note, sizeof note, "%s %s of block %s", actor->action, threads,
             format_index(text, block, sighting->grid));

    json_t *location =
        simt_finding_add_location(finding, actor->site->file, actor->site->line, note);
    json_object_set_new(location, "block", json_pack("[iii]", block.x, block.y, block.z));
    json_object_set_new(location, "thread", json_pack("[iii]", thread.x, thread.y, thread.z));
}

static json_t *describe(const simt_sighting *sighting, const char *message)
{
    char fix[384];
    const char *further = sighting->further_fix;
    snprintf(fix, sizeof fix, "%s%s%s", faults[sighting->fault].fix, further ? "; " : "",
             further ? further : "");
    json_t *finding =
        simt_finding_new(faults[sighting->fault].kind, faults[sighting->fault].is_error,
                         sighting->kernel ? sighting->kernel->site.text : NULL, message, fix);
    if (sighting->buffer)
        json_object_set_new(finding, "buffer", simt_json_text(sighting->buffer));
    if (sighting->has_index)
        json_object_set_new(finding, "index", json_integer(sighting->index));
    for (int i = 0; i < 2 && sighting->actors[i].site; i++)
        add_actor(finding, sighting, &sighting->actors[i]);
    if (sighting->kernel && !sighting->actors[0].site)
        simt_finding_add_location(finding, sighting->kernel->site.file, sighting->kernel->site.line,
                                  NULL);
    return finding;
}

static bool is_same_text(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

/* A reader cannot tell apart two accesses through one pointer on one line. */
static bool look_alike(const simt_actor *a, const simt_actor *b)
{
    const simt_site *x = a->site, *y = b->site;
    return x == y || (x && y && x->line == y->line && is_same_text(a->action, b->action) &&
                      is_same_text(x->text, y->text) && is_same_text(x->file, y->file));
}

/* Which of two racing accesses came first is an accident of the run. A finding that may yet be
 * withdrawn must not take others with it. */
static bool is_repeat(const simt_sighting *a, const simt_sighting *b)
{
    const simt_actor *x = a->actors, *y = b->actors;
    return a->fault == b->fault && a->kernel == b->kernel &&
           a->unless_polling == b->unless_polling &&
           ((look_alike(&x[0], &y[0]) && look_alike(&x[1], &y[1])) ||
            (look_alike(&x[0], &y[1]) && look_alike(&x[1], &y[0])));
}

static entry *entry_for(const simt_sighting *sighting)
{
    for (size_t i = 0; i < entry_count; i++)
        if (is_repeat(&entries[i].first, sighting))
            return &entries[i];
    entry *grown = realloc(entries, (entry_count + 1) * sizeof *entries);
    if (!grown)
        return NULL;
    entries = grown;
    entries[entry_count] = (entry){0};
    return &entries[entry_count++];
}

static __attribute__((noreturn)) void give_up(void)
{
    simt_log_report();
    fputs("simt check: out of memory, so the check is incomplete; try a smaller input\n", stderr);
    _exit(EXIT_FAILURE);
}

void simt_log(const simt_sighting *sighting, const char *format, ...)
{
    const simt_actor *actor = &sighting->actors[0];
    pthread_mutex_lock(&lock);
    entry *found = entry_for(sighting);
    /* Showing the lowest block makes most reports the same on any number of workers. */
    if (found && (!found->count || actor->block < found->first.actors[0].block)) {
        char message[1024];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        json_decref(found->finding);
        found->finding = describe(sighting, message);
        found->first = *sighting;
    }
    if (found)
        found->count += actor->site ? (uint64_t)__builtin_popcount(actor->lanes) : 1;
    pthread_mutex_unlock(&lock);
    if (!found)
        give_up();
}

/* A read that runs ahead of the write that it races with finds nothing written. */
static bool is_effect_of_race(const simt_sighting *read)
{
    for (size_t i = 0; read->fault == SIMT_FAULT_UNWRITTEN && i < entry_count; i++) {
        const simt_sighting *race = &entries[i].first;
        if (race->fault >= SIMT_FAULT_SHARED_RACE &&
            race->fault <= SIMT_FAULT_RACE_BETWEEN_BLOCKS && !race->unless_polling &&
            (look_alike(&race->actors[0], &read->actors[0]) ||
             look_alike(&race->actors[1], &read->actors[0])))
            return true;
    }
    return false;
}

static json_t *collect_findings(void)
{
    json_t *findings = json_array();
    for (simt_fault fault = 0; fault < SIMT_FAULT_COUNT; fault++) {
        for (size_t i = 0; i < entry_count; i++) {
            const entry *e = &entries[i];
            const simt_site *load = e->first.unless_polling;
            if (e->first.fault != fault || (load && simt_site_polls(load)) ||
                is_effect_of_race(&e->first))
                continue;
            json_object_set_new(e->finding, "count", json_integer((json_int_t)e->count));
            json_array_append(findings, e->finding);
        }
    }
    return findings;
}

bool simt_log_report(void)
{
    pthread_mutex_lock(&lock);
    json_t *findings = collect_findings();
    simt_findings_print(findings, stderr);
    simt_findings_print_totals(findings, "simt check", stderr);
    bool is_well = simt_findings_errors(findings) == 0;

    if (json_path) {
        json_t *report = simt_findings_report(findings);
        is_well &= simt_write_json(report, json_path);
        json_decref(report);
    }
    json_decref(findings);
    pthread_mutex_unlock(&lock);
    return is_well;
}

void simt_log_start(void)
{
    simt_start_note_directory();
    json_path = simt_start_output("SIMT_JSON");
}

void simt_log_restart(void)
{
    pthread_mutex_init(&lock, NULL);
    entry_count = 0;
}

void *simt_check_allocate(size_t bytes)
{
    void *memory = calloc(1, bytes);
    if (!memory)
        give_up();
    return memory;
}

void *simt_check_resize(void *memory, size_t bytes)
{
    void *resized = realloc(memory, bytes);
    if (!resized)
        give_up();
    return resized;
}
