#include "lineup.h"

#include "bench_config.h"

#include <stdio.h>
#include <string.h>

typedef struct implementation {
    const char *lesson; /* NULL ends a list. */
    const char *variant;
    gallery_launcher *launch;
} implementation;

#define DECLARE(lesson, variant) gallery_launcher GALLERY_SYMBOL(lesson, variant);
#define ENTRY(lesson, variant) {#lesson, #variant, GALLERY_SYMBOL(lesson, variant)},
#define WRAP_ISPC(lesson, symbol, target)                             \
    void twin_##lesson##_##symbol(const void *arguments);             \
    static simt_status run_##lesson##_##symbol(const void *arguments) \
    {                                                                 \
        twin_##lesson##_##symbol(arguments);                          \
        return SIMT_OK;                                               \
    }
#define ISPC_ENTRY(lesson, symbol, target) {#lesson, target, run_##lesson##_##symbol},
#define TARGET_ENTRY(isa, target) {isa, target},

BENCH_ISPC_TWINS(WRAP_ISPC)
BENCH_LAUNCHERS(DECLARE)

static const implementation ispc_twins[] = {BENCH_ISPC_TWINS(ISPC_ENTRY){0}};
static const implementation launchers[] = {BENCH_LAUNCHERS(ENTRY){0}};

static const struct target {
    const char *isa;
    const char *name;
} ispc_targets[] = {BENCH_ISPC_TARGETS(TARGET_ENTRY){0}};

const char *const lineup_ispc_version = BENCH_ISPC_VERSION;
const char *const lineup_traced_isa = BENCH_TRACED_ISA;

size_t lineup_ispc_targets(const char *isa, const char *targets[LINEUP_MAX_TARGETS])
{
    size_t count = 0;
    for (const struct target *target = ispc_targets; target->isa; target++)
        if (strcmp(target->isa, isa) == 0 && count < LINEUP_MAX_TARGETS)
            targets[count++] = target->name;
    return count;
}

const char *lineup_ispc_absence(void)
{
    if (lineup_ispc_version)
        return "the ISPC twins were not built for this instruction set: name it in the build "
               "option ispc_isas";
    return "this build has no ISPC twins: put ispc (https://ispc.github.io) on PATH and configure "
           "the build again";
}

static gallery_launcher *find(const implementation *list, const char *lesson, const char *variant)
{
    for (; list->lesson; list++)
        if (strcmp(list->lesson, lesson) == 0 && strcmp(list->variant, variant) == 0)
            return list->launch;
    return NULL;
}

gallery_launcher *lineup_kernel(const char *lesson, const char *isa)
{
    return find(launchers, lesson, isa);
}

gallery_launcher *lineup_ispc(const char *lesson, const char *target)
{
    return find(ispc_twins, lesson, target);
}

gallery_launcher *lineup_opencl(const char *lesson)
{
    return find(launchers, lesson, "opencl");
}

gallery_launcher *lineup_native(const char *name, const char *isa)
{
    char variant[32];
    snprintf(variant, sizeof variant, "native_%s", isa);
    return find(launchers, name, variant);
}

gallery_launcher *lineup_traced(const char *lesson)
{
    return find(launchers, lesson, "traced");
}
