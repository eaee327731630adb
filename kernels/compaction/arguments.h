#ifndef GALLERY_COMPACTION_ARGUMENTS_H
#define GALLERY_COMPACTION_ARGUMENTS_H

#define COMPACTION_BLOCK 256

/* Copies the positive values to the front of `kept`, in order, and counts them. */
struct compaction_arguments {
    int n;
    const int *values;
    int *offsets; /* Scratch, one for each COMPACTION_BLOCK values. */
    int *kept;
    int *kept_count;
};

#endif
