#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "runtime/platform.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <sys/sysctl.h>

static bool read_cpu_model(char *name, size_t capacity)
{
    return sysctlbyname("machdep.cpu.brand_string", name, &capacity, NULL, 0) == 0;
}

/* macOS has no affinity mask. */
static int count_allowed_cores(void)
{
    return 0;
}

size_t simt_platform_peak_memory_bytes(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (size_t)usage.ru_maxrss : 0;
}

char *simt_platform_executable_path(void)
{
    char path[PATH_MAX];
    uint32_t capacity = sizeof path;
    return _NSGetExecutablePath(path, &capacity) == 0 ? realpath(path, NULL) : NULL;
}

void simt_platform_name_thread(const char *name)
{
    pthread_setname_np(name);
}

#else

/* Finds the line "key: value" in a file under /proc. */
static bool read_field(const char *path, const char *key, char *value, size_t capacity)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool found = false;
    char line[256];
    while (!found && fgets(line, sizeof line, file)) {
        const char *text = strchr(line, ':');
        found = text && strncmp(line, key, strlen(key)) == 0;
        if (found) {
            text += strspn(text, ": \t");
            snprintf(value, capacity, "%.*s", (int)strcspn(text, "\n"), text);
        }
    }
    fclose(file);
    return found;
}

static bool read_cpu_model(char *name, size_t capacity)
{
    return read_field("/proc/cpuinfo", "model name", name, capacity);
}

static int count_allowed_cores(void)
{
    cpu_set_t allowed[8]; /* One set holds 1024 cores, and the kernel may know of more. */
    if (sched_getaffinity(0, sizeof allowed, allowed) != 0)
        return 0;
    return CPU_COUNT_S(sizeof allowed, allowed);
}

size_t simt_platform_peak_memory_bytes(void)
{
    /* getrusage is second choice: its figure starts at the parent process's. */
    char kibibytes[32];
    if (read_field("/proc/self/status", "VmHWM", kibibytes, sizeof kibibytes))
        return (size_t)strtoull(kibibytes, NULL, 10) * 1024;
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (size_t)usage.ru_maxrss * 1024 : 0;
}

char *simt_platform_executable_path(void)
{
    return realpath("/proc/self/exe", NULL);
}

void simt_platform_name_thread(const char *name)
{
    pthread_setname_np(pthread_self(), name);
}

#endif

void simt_platform_cpu_name(char *name, size_t capacity)
{
    struct utsname system;
    if (!read_cpu_model(name, capacity))
        snprintf(name, capacity, "%s", uname(&system) == 0 ? system.machine : "unknown");
}

int simt_platform_usable_cores(void)
{
    int cores = count_allowed_cores();
    if (cores < 1)
        cores = (int)sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores;
}

bool simt_platform_supports_isa(const char *name)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    bool sse = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    bool avx2 = sse && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512cd");
    return (sse && strcmp(name, "sse") == 0) || (avx2 && strcmp(name, "avx2") == 0) ||
           (avx512 && strcmp(name, "avx512") == 0);
#else
    return strcmp(name, "neon") == 0;
#endif
}

static uint64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t simt_platform_nanoseconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t simt_platform_thread_nanoseconds(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

size_t simt_platform_memory_bytes(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}
