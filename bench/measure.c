#include "measure.h"

#include "lineup.h"
#include "opencl.h"
#include "picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The trial is short, so its winner might be lucky. The runner-up is timed in full as well. */
enum { FINALISTS = 2, MAX_CONTENDERS = 1 + BENCH_PEERS + LINEUP_MAX_TARGETS };
static const double trial_share = 0.15;

/* Contenders whose output was right, and where the time of each belongs. */
typedef struct heat {
    size_t count;
    bench_call calls[MAX_CONTENDERS];
    simt_contender contenders[MAX_CONTENDERS];
    simt_timing *destinations[MAX_CONTENDERS];
} heat;

typedef struct ispc_entry {
    const char *target;
    gallery_launcher *launch;
    simt_timing trial, timing;
} ispc_entry;

typedef struct contest {
    const bench_settings *settings;
    bench_item item;
    gallery_problem problem;
    void *expected;
    measurement *result;
    bench_reference_call reference;
    ispc_entry ispc[LINEUP_MAX_TARGETS];
    size_t ispc_count;
} contest;

static bool qualifies(contest *self, gallery_launcher *launch, const char *who)
{
    if (!launch)
        return false;
    bool right = gallery_verify(self->item.row, &self->problem, self->expected, launch, who);
    self->result->verified &= right;
    return right;
}

static void enter(heat *race, simt_contender contender, simt_timing *destination)
{
    race->contenders[race->count] = contender;
    race->destinations[race->count++] = destination;
}

static void enter_call(const contest *self, heat *race, gallery_launcher *launch, int workers,
                       simt_timing *destination)
{
    /* The pool is left alone unless someone needs another size. */
    bool resizes = self->settings->against[BENCH_ONE_WORKER];
    bench_call *call = &race->calls[race->count];
    *call = (bench_call){launch, self->problem.arguments, resizes ? workers : 0};
    enter(race, bench_contender(call), destination);
}

static void run_heat(contest *self, const heat *race, double seconds)
{
    simt_timing timings[MAX_CONTENDERS];
    if (race->count == 0)
        return;
    if (!bench_time(race->contenders, race->count, seconds, timings)) {
        self->result->verified = false;
        return;
    }
    for (size_t i = 0; i < race->count; i++)
        *race->destinations[i] = timings[i];
}

static size_t place_in_trial(const contest *self, const ispc_entry *entry)
{
    size_t place = 0;
    for (size_t i = 0; i < self->ispc_count; i++)
        place += self->ispc[i].trial.best < entry->trial.best;
    return place;
}

static void enter_ispc(contest *self, heat *final)
{
    const char *targets[LINEUP_MAX_TARGETS];
    size_t target_count = lineup_ispc_targets(self->settings->isa, targets);
    int workers = self->settings->device.workers;
    heat trial = {0};
    for (size_t i = 0; i < target_count; i++) {
        gallery_launcher *launch = lineup_ispc(self->item.lesson, targets[i]);
        if (!qualifies(self, launch, targets[i]))
            continue;
        ispc_entry *entry = &self->ispc[self->ispc_count++];
        *entry = (ispc_entry){.target = targets[i], .launch = launch};
        enter_call(self, &trial, launch, workers, &entry->trial);
        if (i == 0)
            self->result->ispc_natural_target = targets[i];
    }
    run_heat(self, &trial, trial_share * self->settings->seconds);

    for (ispc_entry *entry = self->ispc; entry < self->ispc + self->ispc_count; entry++)
        if (entry->target == targets[0] || place_in_trial(self, entry) < FINALISTS)
            enter_call(self, final, entry->launch, workers, &entry->timing);
}

static void pick_ispc(const contest *self)
{
    measurement *result = self->result;
    simt_timing *fastest = &result->peers[BENCH_ISPC];
    for (const ispc_entry *entry = self->ispc; entry < self->ispc + self->ispc_count; entry++) {
        if (entry->target == result->ispc_natural_target)
            result->peers[BENCH_ISPC_NATURAL] = entry->timing;
        if (entry->timing.runs > 0 && (fastest->runs == 0 || entry->timing.best < fastest->best)) {
            *fastest = entry->timing;
            result->ispc_target = entry->target;
        }
    }
}

static void enter_peers(contest *self, heat *final, gallery_launcher *kernel)
{
    const bench_settings *settings = self->settings;
    const char *lesson = self->item.lesson;
    simt_timing *peers = self->result->peers;
    if (settings->against[BENCH_ISPC])
        enter_ispc(self, final);

    gallery_launcher *loop = lineup_native(lesson, settings->isa);
    if (settings->against[BENCH_LOOP] && qualifies(self, loop, "the plain loop"))
        enter_call(self, final, loop, settings->device.workers, &peers[BENCH_LOOP]);

    gallery_launcher *opencl = lineup_opencl(lesson);
    if (settings->against[BENCH_POCL] && opencl) {
        opencl_load(lesson, &self->problem);
        if (qualifies(self, opencl, "PoCL"))
            enter_call(self, final, opencl, 0, &peers[BENCH_POCL]);
    }
    if (settings->against[BENCH_SCALAR]) {
        self->reference = (bench_reference_call){self->item.row, self->problem.arguments};
        enter(final, bench_reference_contender(&self->reference), &peers[BENCH_SCALAR]);
    }
    if (settings->against[BENCH_ONE_WORKER])
        enter_call(self, final, kernel, 1, &peers[BENCH_ONE_WORKER]);
}

bool measure(const bench_settings *settings, bench_item item, measurement *result)
{
    contest self = {.settings = settings, .item = item, .result = result};
    self.problem = gallery_set_up(item.row, settings->small);
    self.expected = gallery_expected_output(item.row, &self.problem);
    *result = (measurement){.row = item.row, .work = self.problem.work, .verified = true};
    memcpy(result->size, self.problem.size, sizeof result->size);

    gallery_launcher *kernel = lineup_kernel(item.lesson, settings->isa);
    bool right = qualifies(&self, kernel, "simt");
    bool saved =
        picture_save(&self.problem, self.problem.output, settings->picture_folder, item.row->name);
    if (right) {
        heat final = {0};
        enter_call(&self, &final, kernel, settings->device.workers, &result->simt);
        enter_peers(&self, &final, kernel);
        run_heat(&self, &final, settings->seconds);
        pick_ispc(&self);
    }
    if (settings->against[BENCH_ONE_WORKER])
        simt_set_workers(settings->device.workers);
    opencl_unload();
    free(self.expected);
    gallery_tear_down(&self.problem);
    return result->verified && saved;
}

double measurement_ratio(const measurement *result, bench_peer peer)
{
    if (result->simt.runs == 0 || result->peers[peer].runs == 0)
        return NAN;
    return result->peers[peer].best / result->simt.best;
}

double measurement_mean(const measurement *results, size_t count, bench_peer peer,
                        bool same_algorithm_only)
{
    bench_mean mean = {0};
    for (size_t i = 0; i < count; i++)
        if (!same_algorithm_only || !results[i].row->ispc_method)
            bench_mean_add(&mean, measurement_ratio(&results[i], peer));
    return bench_mean_value(mean);
}
