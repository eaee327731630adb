/* What `simt bench` and `simt compare` both take. A mistake is a usage error. */
#ifndef SIMT_CLI_BENCH_OPTIONS_H
#define SIMT_CLI_BENCH_OPTIONS_H

#include "bench.h"

#include <popt.h>

extern struct poptOption cli_gallery_options[];

#define CLI_GALLERY_OPTIONS                                                 \
    {                                                                       \
        NULL, 0, POPT_ARG_INCLUDE_TABLE, cli_gallery_options, 0, NULL, NULL \
    }

/* The path given to --json, or NULL. */
const char *cli_gallery_json_path(void);

/* The settings that the parsed options ask for, on the kernels named, or on all if none is.
 * `only_isa` is the one instruction set that will do, or NULL. */
bench_settings cli_gallery_settings(const char *const *names, const char *only_isa);

/* Writes the report if --json asked for it, releases it, and returns the exit status. */
int cli_gallery_finish(json_t *report, bool succeeded);

#endif
