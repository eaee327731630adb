#include "cpu/isa.h"

#include <stddef.h>
#include <string.h>

#ifdef __x86_64__

const char *const simt_isa_names[] = {"avx512", "avx2", "sse", NULL};

static bool has_sse(void)
{
    return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
}

static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

static bool has_avx512(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512cd");
}

bool simt_isa_supported(const char *name)
{
    __builtin_cpu_init(); /* The caller may be a constructor. */
    return (strcmp(name, "avx512") == 0 && has_avx512()) ||
           (strcmp(name, "avx2") == 0 && has_avx2()) || (strcmp(name, "sse") == 0 && has_sse());
}

#else

const char *const simt_isa_names[] = {"neon", NULL};

bool simt_isa_supported(const char *name)
{
    return strcmp(name, "neon") == 0;
}

#endif

const char *simt_isa_best(void)
{
    const char *const *name = simt_isa_names;
    while (*name && !simt_isa_supported(*name))
        name++;
    return *name;
}
