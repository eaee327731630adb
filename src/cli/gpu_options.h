/* The options that choose a GPU or make one up, for `simt occupancy` and `simt schedule`. */
#ifndef SIMT_CLI_GPU_OPTIONS_H
#define SIMT_CLI_GPU_OPTIONS_H

#include <simt/gpu.h>

#include <popt.h>

extern struct poptOption cli_gpu_options[];

#define CLI_GPU_OPTIONS                                                                       \
    {                                                                                         \
        NULL, 0, POPT_ARG_INCLUDE_TABLE, cli_gpu_options, 0, "A real or a made-up GPU:", NULL \
    }

/* The GPU that the parsed options describe, or NULL if none of them was given. */
const simt_gpu *cli_chosen_gpu(void);

/* The size that `text` spells, as "1536", "1.5K" or "48KB", or a usage error. */
int cli_bytes(const char *option, const char *text);

#endif
