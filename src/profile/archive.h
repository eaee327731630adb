/* The finished launches, in bounded memory. */
#ifndef SIMT_PROFILE_ARCHIVE_H
#define SIMT_PROFILE_ARCHIVE_H

#include "profile/launch.h"

/* Later launches are folded into one record for each kernel. */
enum { SIMT_PROFILE_LISTED_LAUNCHES = 1000 };

typedef struct simt_archive {
    simt_launch_record *records; /* The listed ones in order of launch, then the folded ones. */
    size_t count;
    bool lost_counts; /* For want of memory. */
} simt_archive;

/* Whether a launch may keep its detail: a kernel's first does, and others while there is room. */
bool simt_archive_grant_detail(const simt_kernel *kernel, uint64_t blocks);

/* Takes over what `record` holds. */
void simt_archive_add(simt_launch_record *record);
void simt_archive_note_loss(void);
void simt_archive_clear(void);

/* Nothing is added between these two. */
const simt_archive *simt_archive_lock(void);
void simt_archive_unlock(void);

/* For the child, which lacks any thread that was reading the archive. */
void simt_archive_after_fork(void);

#endif
