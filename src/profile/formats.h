/* The forms that a profile is reported in. */
#ifndef SIMT_PROFILE_FORMATS_H
#define SIMT_PROFILE_FORMATS_H

#include "profile/view.h"

#include <jansson.h>
#include <stdio.h>

void simt_profile_print(FILE *out, const simt_view *view);
void simt_profile_write_page(FILE *out, const simt_view *view);
json_t *simt_profile_json(const simt_view *view);
json_t *simt_profile_chrome_trace(const simt_view *view);

#endif
