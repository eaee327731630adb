#include "registry.h"

#include "gallery_lessons.h"

#define DECLARE_ROWS(lesson) extern const gallery_row GALLERY_ROWS(lesson)[];
#define ENTRY(lesson) {#lesson, GALLERY_ROWS(lesson)},

GALLERY_LESSONS(DECLARE_ROWS)

const gallery_lesson gallery_lessons[] = {GALLERY_LESSONS(ENTRY){0}};
