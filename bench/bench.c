#include "bench.h"

#include "bench_config.h"
#include "report/output.h"

#include <math.h>
#include <unistd.h>

json_t *bench_new_report(const bench_settings *settings)
{
    return json_pack("{s:o, s:s, s:i, s:{s:s}}", "cpu", simt_json_text(settings->device.name),
                     "isa", settings->isa, "workers", settings->device.workers, "compilers", "c",
                     BENCH_C_COMPILER);
}

void bench_describe_machine(const json_t *report, char *line, size_t size)
{
    json_int_t workers = json_integer_value(json_object_get(report, "workers"));
    size_t length = (size_t)snprintf(
        line, size, "%s, %s, %d worker%s", json_string_value(json_object_get(report, "cpu")),
        json_string_value(json_object_get(report, "isa")), (int)workers, workers == 1 ? "" : "s");
    const char *key;
    json_t *compiler;
    json_object_foreach(json_object_get(report, "compilers"), key, compiler)
    {
        if (length < size && json_is_string(compiler))
            length +=
                (size_t)snprintf(line + length, size - length, "; %s", json_string_value(compiler));
    }
}

void bench_print_machine(const bench_settings *settings, const json_t *report)
{
    char line[512];
    bench_describe_machine(report, line, sizeof line);
    fprintf(settings->text, "%s\n", line);
#ifndef __clang__
    fputs("GCC compiled these kernels. Clang is the tuned compiler, and its code is faster.\n",
          settings->text);
#endif
    fputc('\n', settings->text);
}

void bench_progress(const bench_settings *settings, size_t index)
{
    if (settings->small || settings->item_count == 1)
        return;
    bool in_place = isatty(STDERR_FILENO);
    if (in_place)
        fputs("\r\033[K", stderr);
    if (index < settings->item_count)
        fprintf(stderr, "[%zu/%zu] %s%c", index + 1, settings->item_count,
                settings->items[index].row->name, in_place ? ' ' : '\n');
}

/* Whatever is timed has been verified, so its launch is known to be accepted. */
static void run_call(void *context)
{
    const bench_call *call = context;
    call->launch(call->arguments);
}

static void resize_pool(void *context)
{
    const bench_call *call = context;
    simt_set_workers(call->workers);
}

simt_contender bench_contender(bench_call *call)
{
    return (simt_contender){run_call, call, call->workers > 0 ? resize_pool : NULL};
}

static void run_reference(void *context)
{
    const bench_reference_call *call = context;
    call->row->reference(call->arguments);
}

simt_contender bench_reference_contender(bench_reference_call *call)
{
    return (simt_contender){.run = run_reference, .context = call};
}

bool bench_time(const simt_contender *contenders, size_t count, double seconds,
                simt_timing *timings)
{
    if (simt_time_contenders(contenders, count, seconds, timings) == SIMT_OK &&
        simt_get_last_error() == SIMT_OK)
        return true;
    fprintf(stderr, "simt: a timed run failed: %s\n", simt_last_error_message());
    return false;
}

json_t *bench_timing_json(simt_timing timing)
{
    return json_pack("{s:f, s:f, s:I}", "seconds", timing.best, "spread", timing.spread, "runs",
                     (json_int_t)timing.runs);
}

void bench_mean_add(bench_mean *mean, double value)
{
    if (isnan(value))
        return;
    mean->log_sum += log(value);
    mean->count++;
}

double bench_mean_value(bench_mean mean)
{
    return mean.count > 0 ? exp(mean.log_sum / mean.count) : (double)NAN;
}

json_t *bench_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}
