/* Occupancy as one of a block's needs varies. */
#ifndef SIMT_CLI_OCCUPANCY_SWEEP_H
#define SIMT_CLI_OCCUPANCY_SWEEP_H

#include <simt/gpu.h>

#include <jansson.h>
#include <stdio.h>

typedef enum sweep_kind { SWEEP_BLOCK, SWEEP_REGISTERS, SWEEP_SHARED, SWEEP_KIND_COUNT } sweep_kind;

/* As --sweep spells them. Ends with NULL. */
extern const char *const sweep_names[];

/* A bar for each range of values with the same outcome. */
void sweep_print(FILE *out, const simt_gpu *gpu, simt_block_needs needs, sweep_kind kind);
json_t *sweep_json(const simt_gpu *gpu, simt_block_needs needs, sweep_kind kind);
void sweep_draw(FILE *out, const simt_gpu *gpu, simt_block_needs needs, sweep_kind kind);

#endif
