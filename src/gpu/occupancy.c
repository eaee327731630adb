#include "gpu/occupancy.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { UNLIMITED = -1 };

const char *simt_resource_name(simt_resource resource)
{
    static const char *const names[] = {"warps", "registers", "shared", "blocks"};
    return names[resource];
}

/* Keeps the first reason, and returns the 0 blocks that follow from it. */
__attribute__((format(printf, 2, 3))) static int refuse(simt_occupancy *result, const char *format,
                                                        ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!result->reason[0])
        vsnprintf(result->reason, sizeof result->reason, format, arguments);
    va_end(arguments);
    return 0;
}

static long long round_up(long long value, long long unit)
{
    return unit > 1 ? (value + unit - 1) / unit * unit : value;
}

static int warps_of(simt_block_needs needs)
{
    return (needs.threads - 1) / SIMT_WARP_SIZE + 1;
}

static int blocks_by_warps(const simt_gpu *gpu, simt_block_needs needs, simt_occupancy *result)
{
    if (needs.threads > gpu->max_threads_per_block)
        return refuse(result, "a block has %d threads, and the limit is %d", needs.threads,
                      gpu->max_threads_per_block);
    if (warps_of(needs) > result->max_warps)
        return refuse(result, "a block has %d warps, and an SM holds %d", warps_of(needs),
                      result->max_warps);
    return result->max_warps / warps_of(needs);
}

static int blocks_by_registers(const simt_gpu *gpu, simt_block_needs needs, simt_occupancy *result)
{
    if (needs.registers == 0)
        return UNLIMITED;
    if (needs.registers > gpu->max_registers_per_thread)
        return refuse(result, "a thread uses %d registers, and the limit is %d", needs.registers,
                      gpu->max_registers_per_thread);
    long long per_warp =
        round_up((long long)needs.registers * SIMT_WARP_SIZE, gpu->register_granularity);
    int parts = gpu->sub_partitions > 1 ? gpu->sub_partitions : 1;
    int warps = (int)(gpu->registers_per_sm / parts / per_warp) * parts;
    if (warps < warps_of(needs))
        return refuse(result,
                      "a block has %d warps of %lld registers each, and an SM's %d registers hold "
                      "%d such warps",
                      warps_of(needs), per_warp, gpu->registers_per_sm, warps);
    return warps / warps_of(needs);
}

static int blocks_by_shared(const simt_gpu *gpu, simt_block_needs needs, simt_occupancy *result)
{
    int limit = needs.shared_opt_in ? gpu->shared_per_block_opt_in : gpu->shared_per_block;
    if (limit < 0 || needs.shared_bytes > (size_t)limit) {
        bool opt_in_helps = needs.shared_bytes <= (size_t)gpu->shared_per_block_opt_in;
        return refuse(result, "a block uses %zu bytes of shared memory, and the limit is %d%s",
                      needs.shared_bytes, limit, opt_in_helps ? " unless the kernel opts in" : "");
    }
    long long bytes = round_up((long long)needs.shared_bytes + gpu->reserved_shared_per_block,
                               gpu->shared_granularity);
    if (bytes <= 0)
        return UNLIMITED;
    if (bytes > gpu->shared_per_sm)
        return refuse(result, "a block is allotted %lld bytes of shared memory, and an SM has %d",
                      bytes, gpu->shared_per_sm);
    return (int)(gpu->shared_per_sm / bytes);
}

static void name_limiter(simt_occupancy *result)
{
    for (simt_resource resource = 0; resource < SIMT_RESOURCE_COUNT; resource++) {
        size_t used = strlen(result->limiter);
        if (result->blocks_by[resource] == result->active_blocks)
            snprintf(result->limiter + used, sizeof result->limiter - used, "%s%s", used ? "+" : "",
                     simt_resource_name(resource));
    }
}

static bool makes_sense(const simt_gpu *gpu, simt_block_needs needs, simt_occupancy *result)
{
    if (!gpu)
        refuse(result, "the GPU is NULL");
    else if (gpu->max_blocks_per_sm < 1)
        refuse(result, "an SM holds %d blocks", gpu->max_blocks_per_sm);
    else if (needs.threads < 1)
        refuse(result, "a block has %d threads, and needs at least 1", needs.threads);
    else if (needs.registers < 0)
        refuse(result, "a thread uses %d registers, and cannot use under 0", needs.registers);
    else
        return true;
    return false;
}

simt_occupancy simt_gpu_occupancy(const simt_gpu *gpu, simt_block_needs needs)
{
    simt_occupancy result = {0};
    if (!makes_sense(gpu, needs, &result))
        return result;
    result.max_warps = gpu->max_threads_per_sm / SIMT_WARP_SIZE;
    result.blocks_by[SIMT_RESOURCE_WARPS] = blocks_by_warps(gpu, needs, &result);
    result.blocks_by[SIMT_RESOURCE_REGISTERS] = blocks_by_registers(gpu, needs, &result);
    result.blocks_by[SIMT_RESOURCE_SHARED] = blocks_by_shared(gpu, needs, &result);
    result.blocks_by[SIMT_RESOURCE_BLOCKS] = gpu->max_blocks_per_sm;

    result.active_blocks = INT_MAX;
    for (simt_resource resource = 0; resource < SIMT_RESOURCE_COUNT; resource++) {
        int blocks = result.blocks_by[resource];
        if (blocks != UNLIMITED && blocks < result.active_blocks)
            result.active_blocks = blocks;
    }
    result.active_warps = result.active_blocks * warps_of(needs);
    result.percent = result.active_warps ? 100.0 * result.active_warps / result.max_warps : 0;
    name_limiter(&result);
    return result;
}

json_t *simt_occupancy_json(const simt_gpu *gpu, simt_block_needs needs)
{
    simt_occupancy result = simt_gpu_occupancy(gpu, needs);
    json_t *limits = json_object();
    for (simt_resource resource = 0; resource < SIMT_RESOURCE_COUNT; resource++) {
        int blocks = result.blocks_by[resource];
        json_object_set_new(limits, simt_resource_name(resource),
                            blocks == UNLIMITED ? json_null() : json_integer(blocks));
    }
    return json_pack("{ss ss? si si sI si si si sf ss so ss?}", "gpu", gpu->name, "cc", gpu->cc,
                     "block_threads", needs.threads, "registers", needs.registers, "shared_bytes",
                     (json_int_t)needs.shared_bytes, "active_blocks", result.active_blocks,
                     "active_warps", result.active_warps, "max_warps", result.max_warps, "percent",
                     result.percent, "limiter", result.limiter, "blocks_by", limits, "reason",
                     result.reason[0] ? result.reason : NULL);
}

void simt_explain_unknown_gpu(const char *name)
{
    fprintf(stderr, "simt: no GPU has the name or compute capability '%s'. These are known:", name);
    for (int i = 0; simt_gpu_at(i); i++)
        fprintf(stderr, "%s %s (%s)", i ? "," : "", simt_gpu_at(i)->name, simt_gpu_at(i)->cc);
    fputc('\n', stderr);
}
