/* CUDA's limits on the shape of a launch. */
#ifndef SIMT_RUNTIME_LAUNCH_H
#define SIMT_RUNTIME_LAUNCH_H

#include <simt/types.h>

extern const simt_dim simt_max_block_dim, simt_max_grid_dim;

#endif
