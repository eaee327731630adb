#ifndef GALLERY_SORT_ARGUMENTS_H
#define GALLERY_SORT_ARGUMENTS_H

/* Sorts any number of keys with a bitonic network. Sorted runs double in length. To merge two, each
 * key meets its mirror image in the other run, then the keys at half that distance, a quarter, and
 * so on. Key i meets key i ^ pattern, and the smaller always goes to the lower place, so keys past
 * the end act as if they were huge and never move. */
struct sort_arguments {
    int n;
    const int *keys;
    int *sorted;
};

#endif
