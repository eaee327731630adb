#ifndef GALLERY_HISTOGRAM_ARGUMENTS_H
#define GALLERY_HISTOGRAM_ARGUMENTS_H

#define HISTOGRAM_BINS 256

/* How often each byte value occurs. */
struct histogram_arguments {
    int n;
    const uint8_t *bytes;
    unsigned int *bins;
};

#endif
