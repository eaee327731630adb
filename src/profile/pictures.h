/* Drawings of one warp, each an HTML figure with its caption. */
#ifndef SIMT_PROFILE_PICTURES_H
#define SIMT_PROFILE_PICTURES_H

#include "profile/launch.h"

#include <stdio.h>

/* The 32 lanes over time. */
void simt_draw_path(FILE *out, const simt_launch_record *launch, const simt_path *path);

/* Lanes against the banks or sectors that they touch. */
void simt_draw_request(FILE *out, const simt_launch_record *launch, const simt_sample *sample);

#endif
