#include "picture.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct colour {
    uint8_t red, green, blue;
} colour;

static double pixel_at(const gallery_problem *problem, const void *pixels, size_t i)
{
    if (problem->output_type == SIMT_ELEMENT_FLOAT)
        return ((const float *)pixels)[i];
    return ((const int *)pixels)[i];
}

static uint8_t brightness(const gallery_problem *problem, double value)
{
    double share = fmin(fmax(value / problem->picture.white, 0), 1);
    return (uint8_t)lround(255 * pow(share, 1 / 2.2));
}

static colour paint(const gallery_problem *problem, const void *pixels, const void *other, size_t i)
{
    double value = pixel_at(problem, pixels, i);
    uint8_t grey = brightness(problem, value);
    if (!other)
        return (colour){grey, grey, grey};
    if (value != pixel_at(problem, other, i))
        return (colour){255, 0, 0};
    return (colour){grey / 3, grey / 3, grey / 3};
}

static bool refuse(const char *folder, const char *name, const char *reason)
{
    fprintf(stderr, "simt: cannot write %s/%s.png: %s\n", folder, name, reason);
    return false;
}

static bool save(const gallery_problem *problem, const void *pixels, const void *other,
                 const char *folder, const char *name)
{
    if (!folder || problem->picture.width == 0)
        return true;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s.png", folder, name) >= (int)sizeof path)
        return refuse(folder, name, strerror(ENAMETOOLONG));
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return refuse(folder, name, strerror(errno));

    colour *colours = malloc(problem->output_count * sizeof *colours);
    if (!colours)
        return refuse(folder, name, strerror(ENOMEM));
    for (size_t i = 0; i < problem->output_count; i++)
        colours[i] = paint(problem, pixels, other, i);
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)problem->picture.width,
        .height = (png_uint_32)problem->picture.height,
        .format = PNG_FORMAT_RGB,
    };
    bool written = png_image_write_to_file(&image, path, 0, colours, 0, NULL);
    free(colours);
    if (!written)
        return refuse(folder, name, image.message);
    return true;
}

bool picture_save(const gallery_problem *problem, const void *pixels, const char *folder,
                  const char *name)
{
    return save(problem, pixels, NULL, folder, name);
}

bool picture_save_difference(const gallery_problem *problem, const void *other, const char *folder,
                             const char *name)
{
    return save(problem, problem->output, other, folder, name);
}
