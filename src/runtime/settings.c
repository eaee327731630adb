#include "runtime/settings.h"

#include "runtime/error.h"
#include "runtime/lock.h"
#include "runtime/observer.h"
#include "runtime/platform.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { KIB = 1 << 10, MIN_STACK_BYTES = 64 << 10, DEFAULT_STACK_BYTES = 1 << 20 };

/* Under the leaf lock. */
static struct {
    bool has_environment, has_schedule;
    simt_settings environment, chosen;
} state;

/* Returns what follows a leading decimal number, or NULL if there is none or it is too large. */
static const char *parse_number(const char *text, uint64_t *number)
{
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return errno == 0 ? end : NULL;
}

static bool parse_workers(const char *text, simt_settings *settings)
{
    uint64_t workers;
    const char *rest = parse_number(text, &workers);
    if (!rest || *rest || workers < 1 || workers > SIMT_MAX_WORKERS)
        return false;
    settings->workers = (int)workers;
    return true;
}

static bool parse_stack_size(const char *text, simt_settings *settings)
{
    uint64_t bytes;
    const char *rest = parse_number(text, &bytes);
    if (!rest || bytes > SIMT_MAX_STACK_BYTES)
        return false;
    if (*rest) {
        static const char suffixes[] = "KMG";
        const char *suffix = strchr(suffixes, toupper((unsigned char)*rest));
        if (!suffix || rest[1])
            return false;
        bytes <<= 10 * (suffix - suffixes + 1);
    }
    settings->stack_bytes = (bytes + KIB - 1) / KIB * KIB;
    return bytes >= MIN_STACK_BYTES && bytes <= SIMT_MAX_STACK_BYTES;
}

static bool parse_schedule(const char *text, simt_settings *settings)
{
    static const char seeded[] = "random:";
    if (strcmp(text, "first-come") == 0)
        return true;
    if (strcmp(text, "static") == 0) {
        settings->schedule = SIMT_SCHEDULE_STATIC;
        return true;
    }
    settings->schedule = SIMT_SCHEDULE_RANDOM;
    if (strncmp(text, seeded, strlen(seeded)) != 0)
        return strcmp(text, "random") == 0;
    const char *rest = parse_number(text + strlen(seeded), &settings->seed);
    return rest && !*rest;
}

static const struct {
    const char *name;
    bool (*parse)(const char *text, simt_settings *settings);
    const char *expected;
} variables[] = {
    {"SIMT_WORKERS", parse_workers, "a whole number from 1 to 1024"},
    {"SIMT_STACK_SIZE", parse_stack_size, "a size from 64K to 1G, such as 512K or 8M"},
    {"SIMT_SCHEDULE", parse_schedule, "first-come, static, random or random:SEED"},
};

static simt_status read_environment(simt_settings *settings)
{
    int cores = simt_platform_usable_cores();
    *settings = (simt_settings){.workers = cores < SIMT_MAX_WORKERS ? cores : SIMT_MAX_WORKERS,
                                .stack_bytes = DEFAULT_STACK_BYTES,
                                .schedule = SIMT_SCHEDULE_FIRST_COME};
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *text = getenv(variables[i].name);
        if (text && *text && !variables[i].parse(text, settings))
            return simt_fail(SIMT_ERROR_INITIALIZATION, "%s is '%.100s'; it must be %s",
                             variables[i].name, text, variables[i].expected);
    }
    return SIMT_OK;
}

simt_status simt_settings_get(simt_settings *settings)
{
    simt_lock(&simt_leaf_mutex);
    if (!state.has_environment) {
        simt_unlock(&simt_leaf_mutex);
        simt_status status = read_environment(settings);
        if (status != SIMT_OK)
            return status;
        simt_lock(&simt_leaf_mutex);
        state.environment = *settings;
        state.has_environment = true;
    }
    *settings = state.environment;
    if (state.chosen.workers > 0)
        settings->workers = state.chosen.workers;
    if (state.has_schedule) {
        settings->schedule = state.chosen.schedule;
        settings->seed = state.chosen.seed;
    }
    simt_unlock(&simt_leaf_mutex);
    return SIMT_OK;
}

void simt_settings_forget(void)
{
    simt_lock(&simt_leaf_mutex);
    state.has_environment = false;
    simt_unlock(&simt_leaf_mutex);
}

void simt_settings_choose_workers(int workers)
{
    simt_lock(&simt_leaf_mutex);
    state.chosen.workers = workers;
    simt_unlock(&simt_leaf_mutex);
}

simt_status simt_set_schedule(simt_schedule schedule, uint64_t seed)
{
    if ((unsigned)schedule > SIMT_SCHEDULE_RANDOM)
        return simt_fail(SIMT_ERROR_INVALID_VALUE, "%s: %d is not a simt_schedule", __func__,
                         (int)schedule);
    simt_lock(&simt_leaf_mutex);
    state.has_schedule = true;
    state.chosen.schedule = schedule;
    state.chosen.seed = seed;
    simt_unlock(&simt_leaf_mutex);
    return SIMT_OK;
}
