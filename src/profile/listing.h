/* A kernel's source as an HTML table, with the figures beside each line. */
#ifndef SIMT_PROFILE_LISTING_H
#define SIMT_PROFILE_LISTING_H

#include "profile/view.h"

#include <stdio.h>

void simt_write_listing(FILE *out, const simt_view *view, const simt_launch_record *launch);

#endif
