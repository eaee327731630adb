#include "twins.h"

#include "bench_config.h"

#include <stdio.h>
#include <string.h>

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
BENCH_LAUNCHERS(GALLERY_DECLARE)

static const gallery_implementation ispc_twins[] = {BENCH_ISPC_TWINS(ISPC_ENTRY){0}};
static const gallery_implementation launchers[] = {BENCH_LAUNCHERS(GALLERY_ENTRY){0}};

static const struct target {
    const char *isa;
    const char *name;
} ispc_targets[] = {BENCH_ISPC_TARGETS(TARGET_ENTRY){0}};

const char *const twins_ispc_version = BENCH_ISPC_VERSION;
const char *const twins_traced_isa = BENCH_TRACED_ISA;

size_t twins_ispc_targets(const char *isa, const char *targets[TWINS_MAX_TARGETS])
{
    size_t count = 0;
    for (const struct target *target = ispc_targets; target->isa; target++)
        if (strcmp(target->isa, isa) == 0 && count < TWINS_MAX_TARGETS)
            targets[count++] = target->name;
    return count;
}

const char *twins_ispc_absence(void)
{
    if (twins_ispc_version)
        return "the ISPC twins were not built for this instruction set: name it in the build "
               "option ispc_isas";
    return "this build has no ISPC twins: put ispc (https://ispc.github.io) on PATH and configure "
           "the build again";
}

gallery_launcher *twins_ispc(const char *lesson, const char *target)
{
    return gallery_find(ispc_twins, lesson, target);
}

gallery_launcher *twins_opencl(const char *lesson)
{
    return gallery_find(launchers, lesson, "opencl");
}

gallery_launcher *twins_native(const char *name, const char *isa)
{
    char variant[32];
    snprintf(variant, sizeof variant, "native_%s", isa);
    return gallery_find(launchers, name, variant);
}

gallery_launcher *twins_traced(const char *lesson)
{
    return gallery_find(launchers, lesson, "traced");
}
