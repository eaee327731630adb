#include "registry.h"

#include "gallery_lists.h"

#include <string.h>

#define DECLARE_ROWS(lesson) extern const gallery_row GALLERY_ROWS(lesson)[];
#define LESSON(lesson) {#lesson, GALLERY_ROWS(lesson)},

GALLERY_LESSONS(DECLARE_ROWS)
GALLERY_KERNELS(GALLERY_DECLARE)

const gallery_lesson gallery_lessons[] = {GALLERY_LESSONS(LESSON){0}};
const gallery_implementation gallery_kernels[] = {GALLERY_KERNELS(GALLERY_ENTRY){0}};

gallery_launcher *gallery_find(const gallery_implementation *list, const char *lesson,
                               const char *variant)
{
    for (; list->lesson; list++)
        if (strcmp(list->lesson, lesson) == 0 && strcmp(list->variant, variant) == 0)
            return list->launch;
    return NULL;
}
