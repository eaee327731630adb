#define _GNU_SOURCE

#include "runtime/platform.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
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

void simt_platform_bind_thread(int core)
{
    (void)core;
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

void simt_platform_bind_thread(int core)
{
    static _Thread_local cpu_set_t inherited;
    if (CPU_COUNT(&inherited) == 0 && sched_getaffinity(0, sizeof inherited, &inherited) != 0)
        return;
    cpu_set_t chosen = inherited;
    for (size_t cpu = 0; core >= 0 && cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, &inherited) && core-- == 0) {
            CPU_ZERO(&chosen);
            CPU_SET(cpu, &chosen);
        }
    }
    sched_setaffinity(0, sizeof chosen, &chosen);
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
    return (size_t)sysconf(_SC_PHYS_PAGES) * simt_platform_page_bytes();
}

size_t simt_platform_page_bytes(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

char *simt_platform_reserve(size_t bytes)
{
    void *start = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
#ifdef MADV_NOHUGEPAGE
    /* Otherwise the first touch of each large stack would take 2 MiB. */
    madvise(start, bytes, MADV_NOHUGEPAGE);
#endif
    return start;
}

bool simt_platform_make_usable(char *start, size_t bytes)
{
    return mprotect(start, bytes, PROT_READ | PROT_WRITE) == 0;
}

void simt_platform_prefer_huge_pages(char *start, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    const size_t huge = (size_t)2 << 20;
    size_t skipped = -(uintptr_t)start % huge;
    if (bytes >= skipped + huge)
        madvise(start + skipped, (bytes - skipped) / huge * huge, MADV_HUGEPAGE);
#else
    (void)start, (void)bytes;
#endif
}

void simt_platform_release(char *start, size_t bytes)
{
    if (start)
        munmap(start, bytes);
}
