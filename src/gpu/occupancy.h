/* What the reports that mention occupancy have in common. */
#ifndef SIMT_GPU_OCCUPANCY_H
#define SIMT_GPU_OCCUPANCY_H

#include <simt/gpu.h>

#include <jansson.h>

#define SIMT_DEFAULT_GPU "A100"
/* Only a GPU's compiler knows a kernel's registers. This many limit no full SM. */
enum { SIMT_DEFAULT_REGISTERS = 32, SIMT_MAX_REGISTERS = 255 };

const char *simt_resource_name(simt_resource resource);

json_t *simt_occupancy_json(const simt_gpu *gpu, simt_block_needs needs);

/* Says on standard error that no GPU has this name, and which ones there are. */
void simt_explain_unknown_gpu(const char *name);

#endif
