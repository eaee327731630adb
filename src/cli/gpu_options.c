#include "cli/gpu_options.h"

#include "cli/options.h"
#include "cli/output.h"
#include "gpu/occupancy.h"
#include "gpu/replay.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum { MOST_OF_ANYTHING = 1 << 30 };

static struct {
    const char *name, *threads, *blocks, *registers, *shared;
} given;

struct poptOption cli_gpu_options[] = {
    {"gpu", 0, POPT_ARG_STRING, &given.name, 0,
     "GTX 480, K20, GTX 1080, T4, A100, RTX 3090 or H100", "NAME"},
    {"cc", 0, POPT_ARG_STRING, &given.name, 0, "the same by compute capability, such as 6.1",
     "X.Y"},
    {"sm-threads", 0, POPT_ARG_STRING, &given.threads, 0, "threads that an SM holds", "N"},
    {"sm-blocks", 0, POPT_ARG_STRING, &given.blocks, 0, "blocks that an SM holds", "N"},
    {"sm-registers", 0, POPT_ARG_STRING, &given.registers, 0, "registers of an SM", "N"},
    {"sm-shared", 0, POPT_ARG_STRING, &given.shared, 0, "shared memory of an SM, such as 1.5K",
     "BYTES"},
    POPT_TABLEEND,
};

/* It rounds and reserves nothing, so that an exercise on paper gives the same answer. */
static const simt_gpu plain_core = {
    .sm_count = 1,
    .max_threads_per_block = SIMT_MAX_BLOCK_THREADS,
    .max_threads_per_sm = 2048,
    .max_blocks_per_sm = 32,
    .registers_per_sm = 65536,
    .max_registers_per_thread = 255,
    .shared_per_sm = SIMT_MAX_SHARED_BYTES,
    .shared_per_block = SIMT_MAX_SHARED_BYTES,
    .shared_per_block_opt_in = SIMT_MAX_SHARED_BYTES,
};

int cli_bytes(const char *option, const char *text)
{
    char *unit;
    double bytes = strtod(text, &unit);
    bool has_number = unit != text;
    bool is_kilobytes =
        !strcasecmp(unit, "K") || !strcasecmp(unit, "KB") || !strcasecmp(unit, "KiB");
    bytes *= is_kilobytes ? 1024 : 1;
    if (!has_number || (*unit && !is_kilobytes) ||
        !(bytes >= 0 && bytes <= (double)MOST_OF_ANYTHING) || bytes != floor(bytes))
        cli_usage_error("%s takes a whole number of bytes from 0 to %d, such as 1536 or 1.5K, "
                        "not '%s'",
                        option, MOST_OF_ANYTHING, text);
    return (int)bytes;
}

static void apply_changes(simt_gpu *gpu)
{
    if (given.threads)
        gpu->max_threads_per_sm =
            (int)cli_integer("--sm-threads", given.threads, SIMT_WARP_SIZE, MOST_OF_ANYTHING);
    if (given.blocks)
        gpu->max_blocks_per_sm =
            (int)cli_integer("--sm-blocks", given.blocks, 1, SIMT_REPLAY_MAX_BLOCKS_PER_CORE);
    if (given.registers)
        gpu->registers_per_sm =
            (int)cli_integer("--sm-registers", given.registers, 1, MOST_OF_ANYTHING);
    if (given.shared) {
        gpu->shared_per_sm = cli_bytes("--sm-shared", given.shared);
        gpu->shared_per_block = gpu->shared_per_sm;
        gpu->shared_per_block_opt_in = gpu->shared_per_sm;
    }
}

const simt_gpu *cli_chosen_gpu(void)
{
    const simt_gpu *real = simt_gpu_find(given.name);
    if (given.name && !real) {
        simt_explain_unknown_gpu(given.name);
        exit(EXIT_USAGE);
    }
    if (!given.threads && !given.blocks && !given.registers && !given.shared)
        return real;
    static simt_gpu made_up;
    made_up = real ? *real : plain_core;
    made_up.name = "made-up GPU";
    made_up.cc = NULL;
    apply_changes(&made_up);
    return &made_up;
}
