/* The list of lessons, which Meson makes from its own. */
#ifndef GALLERY_REGISTRY_H
#define GALLERY_REGISTRY_H

#include "gallery.h"

typedef struct gallery_lesson {
    const char *name;        /* Its directory's. NULL ends the list. */
    const gallery_row *rows; /* One without a name ends them. */
} gallery_lesson;

extern const gallery_lesson gallery_lessons[];

#endif
