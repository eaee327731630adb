/* PNG files of the outputs that are pictures. A failure is explained on standard error. */
#ifndef BENCH_PICTURE_H
#define BENCH_PICTURE_H

#include "gallery.h"

/* Each writes FOLDER/NAME.png, making the folder if need be. With no folder, or for an output that
 * is no picture, they do nothing and succeed. */
bool picture_save(const gallery_problem *problem, const void *pixels, const char *folder,
                  const char *name);

/* The problem's output, dimmed, with the pixels where `other` differs in red. */
bool picture_save_difference(const gallery_problem *problem, const void *other, const char *folder,
                             const char *name);

#endif
