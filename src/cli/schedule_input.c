#include "cli/schedule_input.h"

#include "cli/options.h"
#include "cli/output.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static json_t *read_launches(const char *path)
{
    static json_t *profile;
    json_error_t error;
    profile =
        strcmp(path, "-") == 0 ? json_loadf(stdin, 0, &error) : json_load_file(path, 0, &error);
    if (!profile)
        cli_usage_error("cannot read the profile '%s': %s", path, error.text);
    json_t *launches = json_object_get(profile, "launches");
    if (!json_is_array(launches) || json_integer_value(json_object_get(profile, "version")) != 1)
        cli_usage_error("'%s' is not a version 1 profile; `simt run --profile --json FILE` writes "
                        "one",
                        path);
    if (json_array_size(launches) == 0)
        cli_usage_error("the profile '%s' has no launches", path);
    return launches;
}

static bool has_costs(const json_t *launch)
{
    return json_is_object(json_object_get(launch, "block_costs"));
}

static size_t largest_launch(const json_t *launches, const char *kernel)
{
    size_t largest = SIZE_MAX;
    json_int_t most = -1;
    for (size_t i = 0; i < json_array_size(launches); i++) {
        const json_t *launch = json_array_get(launches, i);
        const char *name = json_string_value(json_object_get(launch, "kernel"));
        json_int_t operations = json_integer_value(json_object_get(launch, "operations"));
        json_int_t count = json_integer_value(json_object_get(launch, "count"));
        operations /= count > 1 ? count : 1;
        bool is_wanted = !kernel || (name && strcmp(name, kernel) == 0);
        if (is_wanted && has_costs(launch) && operations > most) {
            most = operations;
            largest = i;
        }
    }
    if (largest == SIZE_MAX)
        cli_usage_error("the profile has no finished launch of %s", kernel ? kernel : "any kernel");
    return largest;
}

static bool read_costs(const json_t *array, simt_workload *work)
{
    size_t count = simt_workload_cost_count(work);
    uint64_t *costs = json_array_size(array) == count ? calloc(count, sizeof *costs) : NULL;
    work->costs = costs;
    for (size_t i = 0; costs && i < count; i++) {
        const json_t *cost = json_array_get(array, i);
        if (!json_is_integer(cost) || json_integer_value(cost) < 0)
            return false;
        costs[i] = (uint64_t)json_integer_value(cost);
    }
    return costs != NULL;
}

/* Returns what is wrong with it, or NULL. */
static const char *read_launch(json_t *object, profiled_launch *launch)
{
    static json_error_t error;
    json_int_t real, shared, blocks, per_entry;
    json_t *operations, *nanoseconds;
    if (json_unpack_ex(object, &error, 0, "{ss si sI s{si si sI} s{sI sI so so}}", "kernel",
                       &launch->kernel, "workers", &launch->workers, "nanoseconds", &real,
                       "occupancy", "block_threads", &launch->needs.threads, "registers",
                       &launch->needs.registers, "shared_bytes", &shared, "block_costs", "blocks",
                       &blocks, "blocks_per_entry", &per_entry, "operations", &operations,
                       "nanoseconds", &nanoseconds) != 0)
        return error.text;
    if (real < 0 || shared < 0 || blocks < 1 || per_entry < 1 || launch->workers < 1 ||
        launch->workers > SIMT_REPLAY_MAX_CORES)
        return "a size or count is out of range";
    launch->real_nanoseconds = (uint64_t)real;
    launch->needs.shared_bytes = (size_t)shared;
    launch->needs.shared_opt_in = true;
    launch->operations = launch->nanoseconds =
        (simt_workload){(uint64_t)blocks, (uint64_t)per_entry, NULL};
    if (!read_costs(operations, &launch->operations) ||
        !read_costs(nanoseconds, &launch->nanoseconds))
        return "its costs are not one whole number for each entry";
    return NULL;
}

const profiled_launch *read_profiled_launch(const char *path, const char *which)
{
    static profiled_launch launch;
    const json_t *launches = read_launches(path);
    long long last = (long long)json_array_size(launches) - 1;
    bool is_number = which && (isdigit((unsigned char)*which) || *which == '-');
    launch.number = is_number ? (int)cli_integer("--launch", which, 0, last)
                              : (int)largest_launch(launches, which);
    json_t *object = json_array_get(launches, (size_t)launch.number);
    if (!has_costs(object))
        cli_usage_error("launch %d has no block costs: it failed, or came after the profiler's "
                        "room for them was used up",
                        launch.number);
    const char *fault = read_launch(object, &launch);
    if (fault)
        cli_usage_error("launch %d of '%s' is damaged: %s", launch.number, path, fault);
    return &launch;
}
