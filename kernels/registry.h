/* The gallery as the project's build links it: every lesson, compiled for every back end. */
#ifndef GALLERY_REGISTRY_H
#define GALLERY_REGISTRY_H

#include "gallery.h"

typedef struct gallery_lesson {
    const char *name;        /* Its directory's. NULL ends the list. */
    const gallery_row *rows; /* One without a name ends them. */
} gallery_lesson;

extern const gallery_lesson gallery_lessons[];

/* One way to solve a lesson's problem. */
typedef struct gallery_implementation {
    const char *lesson; /* NULL ends a list. */
    const char *variant;
    gallery_launcher *launch;
} gallery_implementation;

/* The kernels, whose variants are the names of the back ends. */
extern const gallery_implementation gallery_kernels[];

/* NULL if the list has none. */
gallery_launcher *gallery_find(const gallery_implementation *list, const char *lesson,
                               const char *variant);

/* For the generated lists of X(lesson, variant): declares a launcher, and makes its entry. */
#define GALLERY_DECLARE(lesson, variant) gallery_launcher GALLERY_SYMBOL(lesson, variant);
#define GALLERY_ENTRY(lesson, variant) {#lesson, #variant, GALLERY_SYMBOL(lesson, variant)},

#endif
