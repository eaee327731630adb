#include "profile/advice.h"

#include "profile/counters.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define SAY(field, ...) snprintf(finding->field, sizeof finding->field, __VA_ARGS__)

typedef bool finder(const simt_launch_record *launch, const simt_line *line, simt_finding *finding);

static bool find_bank_conflicts(const simt_launch_record *launch, const simt_line *line,
                                simt_finding *finding)
{
    const simt_counters *counters = &line->counters;
    if (counters->bank_conflicts == 0)
        return false;
    const simt_sample *worst = &line->worst[SIMT_SPACE_SHARED];
    finding->kind = "bank_conflicts";
    finding->waste = (double)counters->bank_conflicts;
    SAY(problem, "%" PRIu64 " bank conflict%s: the %s of '%.40s' takes up to %d passes, not %d",
        counters->bank_conflicts, counters->bank_conflicts == 1 ? "" : "s",
        simt_request_verb(&worst->request), worst->request.site->text, worst->cost.actual,
        worst->cost.ideal);

    long long step = llabs(simt_request_usual_step(&worst->request)) / worst->request.bytes;
    if (step > 1 && worst->request.stride > (size_t)worst->request.bytes)
        SAY(advice, "The same field of different structs falls in the same banks. Keep each field "
                    "in a shared array of its own.");
    else if (step >= (launch->block.y > 1 ? 8 : 32) && step % 2 == 0)
        SAY(advice,
            "Neighbouring lanes are %lld elements apart, so they meet in the same banks. If they "
            "walk down a column, pad each row by one element (%lld in place of %lld). If not, give "
            "them neighbouring elements.",
            step, step + 1, step);
    else if (step > 1 && step % 2 == 0)
        SAY(advice,
            "Neighbouring lanes are %lld elements apart, so they use only some of the 32 banks. "
            "Give neighbouring lanes neighbouring elements, or use an odd stride.",
            step);
    else
        SAY(advice, "Lanes want different words of one bank (bank = word %% 32). Give neighbouring "
                    "lanes neighbouring elements, or pad the rows. If the index comes from the "
                    "data, a few conflicts are to be expected.");
    return true;
}

static bool only_base_is_misaligned(const simt_sample *sample)
{
    simt_request aligned = sample->request;
    for (int lane = 0; lane < SIMT_WARP_SIZE; lane++)
        aligned.addresses[lane] -= aligned.base % SIMT_SECTOR_BYTES;
    return simt_request_measure(&aligned).actual == sample->cost.ideal;
}

static void advise_on_sectors(const simt_launch_record *launch, const simt_sample *worst,
                              simt_finding *finding)
{
    const simt_request *request = &worst->request;
    long long step = llabs(simt_request_usual_step(request));
    if (request->stride > (size_t)request->bytes)
        SAY(advice,
            "Each lane uses %d bytes of a %zu-byte struct. Keep each field in an array of its own.",
            request->bytes, request->stride);
    else if (only_base_is_misaligned(worst))
        SAY(advice,
            "The lanes are in order, but the pointer is %d bytes past the start of a sector. "
            "malloc and plain arrays are not 256-byte aligned as cudaMalloc's memory is: use "
            "simt_malloc, and keep offsets to multiples of 32 bytes.",
            (int)(request->base % SIMT_SECTOR_BYTES));
    else if (step > request->bytes)
        SAY(advice,
            "Neighbouring lanes are %lld bytes apart. Let threadIdx.x run along neighbouring "
            "elements; if the data must be turned round, do that in a shared tile.",
            step);
    else if (step == request->bytes && worst->cost.actual <= worst->cost.ideal + 1)
        SAY(advice, "The lanes are in order, but start in the middle of a sector. This costs "
                    "little; to avoid it, keep offsets and row lengths to multiples of 32 bytes.");
    else if (launch->block.y * launch->block.z > 1 && launch->block.x < SIMT_WARP_SIZE)
        SAY(advice,
            "A block is %lld threads wide, so a warp covers several rows. Try blocks that are 32 "
            "wide, with threadIdx.x running along a row.",
            launch->block.x);
    else
        SAY(advice, "The lanes' addresses are scattered. Sort or group the data, or divide the "
                    "work differently, so that a warp's elements lie together.");
}

bool simt_is_uncoalesced(const simt_counters *counters)
{
    return simt_ratio(counters->global_sectors, counters->ideal_sectors) >= 1.1;
}

static bool find_uncoalesced(const simt_launch_record *launch, const simt_line *line,
                             simt_finding *finding)
{
    const simt_counters *counters = &line->counters;
    if (!simt_is_uncoalesced(counters))
        return false;
    finding->kind = "uncoalesced";
    finding->waste = (double)(counters->global_sectors - counters->ideal_sectors) / 4;
    const simt_sample *worst = &line->worst[SIMT_SPACE_GLOBAL];
    SAY(problem, "uncoalesced: the %s of '%.40s' touches up to %d sectors, where %d would do",
        simt_request_verb(&worst->request), worst->request.site->text, worst->cost.actual,
        worst->cost.ideal);
    advise_on_sectors(launch, worst, finding);
    return true;
}

static double idle_share(const simt_launch_record *launch, const simt_counters *counters)
{
    return simt_ratio(counters->idle_lanes, launch->counters.operations) / SIMT_WARP_SIZE;
}

bool simt_is_divergent(const simt_launch_record *launch, const simt_counters *counters)
{
    return idle_share(launch, counters) >= 0.05;
}

static bool find_divergence(const simt_launch_record *launch, const simt_line *line,
                            simt_finding *finding)
{
    const simt_counters *counters = &line->counters;
    if (!simt_is_divergent(launch, counters))
        return false;
    finding->kind = "divergence";
    finding->waste = (double)counters->idle_lanes / SIMT_WARP_SIZE;
    SAY(problem,
        "divergence: %" PRIu64 " of %" PRIu64
        " branches split a warp, leaving %.0f%% of lanes idle",
        counters->divergent_branches, counters->branches, 100 * idle_share(launch, counters));
    SAY(advice, "A warp runs both sides of a branch, and loops until its last lane is done. Give "
                "the 32 threads of a warp similar work, or let whole warps go the same way.");
    return true;
}

static bool find_atomic_collisions(const simt_launch_record *launch, const simt_line *line,
                                   simt_finding *finding)
{
    (void)launch;
    const simt_counters *counters = &line->counters;
    double share = simt_ratio(counters->atomic_collisions, counters->atomics);
    if (share < 0.25)
        return false;
    finding->kind = "atomic_collisions";
    finding->waste = (double)counters->atomic_collisions / 4;
    SAY(problem, "%.0f%% of %" PRIu64 " atomics hit the same address as another lane of the warp",
        100 * share, counters->atomics);
    SAY(advice, "Atomics on one address take turns. Combine the values in the warp first, with "
                "shuffles or __reduce_add_sync, and let one lane do the atomic.");
    return true;
}

static double gather_share(const simt_counters *counters)
{
    return simt_ratio(counters->gathers, counters->global_requests + counters->shared_requests);
}

/* The CPU looks for a pattern in each half of a warp, so shorter rows seldom show one. */
static bool is_too_narrow(const simt_launch_record *launch)
{
    return launch->block.x < SIMT_WARP_SIZE / 2 && launch->block.y * launch->block.z > 1 &&
           gather_share(&launch->counters) > 0.5;
}

static const simt_line *line_with_most_gathers(const simt_lines *lines)
{
    const simt_line *most = lines->items;
    for (int i = 1; i < lines->count; i++)
        if (lines->items[i].counters.gathers > most->counters.gathers)
            most = &lines->items[i];
    return most;
}

static bool find_narrow_blocks(const simt_launch_record *launch, const simt_line *line,
                               simt_finding *finding)
{
    if (!is_too_narrow(launch) || line != line_with_most_gathers(&launch->lines))
        return false;
    finding->kind = "narrow_blocks";
    finding->waste = (double)launch->counters.gathers;
    SAY(problem, "on this CPU, %.0f%% of the kernel's accesses are gathers or scatters",
        100 * gather_share(&launch->counters));
    SAY(advice,
        "A block is %lld wide. Here, rows of under 16 threads make a gather even of neighbouring "
        "elements, which is many times slower. Make blocks 16 or 32 wide.",
        launch->block.x);
    return true;
}

static bool find_gathers(const simt_launch_record *launch, const simt_line *line,
                         simt_finding *finding)
{
    const simt_counters *counters = &line->counters;
    if (is_too_narrow(launch) || simt_ratio(counters->gathers, launch->counters.operations) < 0.05)
        return false;
    finding->kind = "gather";
    finding->waste = (double)counters->gathers / SIMT_WARP_SIZE;
    SAY(problem, "on this CPU, %" PRIu64 " accesses are gathers or scatters", counters->gathers);
    SAY(advice, "A GPU would not mind. Here an access is fastest when neighbouring lanes use "
                "neighbouring elements, or all use the same one.");
    return true;
}

int simt_line_findings(const simt_launch_record *launch, const simt_line *line,
                       simt_finding findings[SIMT_FINDINGS_PER_LINE])
{
    static finder *const finders[] = {find_bank_conflicts, find_uncoalesced, find_divergence,
                                      find_atomic_collisions, find_narrow_blocks};
    int count = 0;
    for (size_t i = 0; i < sizeof finders / sizeof *finders; i++)
        count += finders[i](launch, line, &findings[count]);
    /* Mending an access for the GPU usually ends its gathers too. */
    return count ? count : find_gathers(launch, line, findings);
}
