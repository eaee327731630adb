#include "profile/archive.h"

#include <pthread.h>
#include <stdlib.h>

enum { DETAILED_GROUPS = 1 << 16 };

/* Guards everything below. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static simt_archive archive;
static struct grants {
    const simt_kernel **kernels; /* Those that have been launched. */
    size_t kernel_count;
    uint64_t launches, groups;
} granted;

const simt_archive *simt_archive_lock(void)
{
    pthread_mutex_lock(&mutex);
    return &archive;
}

void simt_archive_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

void simt_archive_after_fork(void)
{
    pthread_mutex_init(&mutex, NULL);
}

static bool is_first_launch(const simt_kernel *kernel)
{
    for (size_t i = 0; i < granted.kernel_count; i++) {
        if (granted.kernels[i] == kernel)
            return false;
    }
    const simt_kernel **kernels =
        realloc(granted.kernels, (granted.kernel_count + 1) * sizeof(const simt_kernel *));
    if (!kernels)
        return false;
    granted.kernels = kernels;
    kernels[granted.kernel_count++] = kernel;
    return true;
}

bool simt_archive_grant_detail(const simt_kernel *kernel, uint64_t blocks)
{
    simt_archive_lock();
    granted.groups += blocks < SIMT_PROFILE_BLOCK_GROUPS ? blocks : SIMT_PROFILE_BLOCK_GROUPS;
    bool has_room =
        ++granted.launches <= SIMT_PROFILE_LISTED_LAUNCHES && granted.groups <= DETAILED_GROUPS;
    bool is_granted = is_first_launch(kernel) || has_room;
    simt_archive_unlock();
    return is_granted;
}

static simt_launch_record *folded_record_of(const simt_kernel *kernel)
{
    for (size_t i = SIMT_PROFILE_LISTED_LAUNCHES; i < archive.count; i++) {
        if (archive.records[i].kernel == kernel)
            return &archive.records[i];
    }
    return NULL;
}

/* Launches of different streams can finish out of order. */
static bool insert(const simt_launch_record *record)
{
    simt_launch_record *records = realloc(archive.records, (archive.count + 1) * sizeof *records);
    if (!records)
        return false;
    archive.records = records;
    size_t at = archive.count++;
    for (; at > 0 && at < SIMT_PROFILE_LISTED_LAUNCHES && records[at - 1].serial > record->serial;
         at--)
        records[at] = records[at - 1];
    records[at] = *record;
    return true;
}

void simt_archive_add(simt_launch_record *record)
{
    simt_archive_lock();
    simt_launch_record *folded = folded_record_of(record->kernel);
    if (folded || !insert(record)) {
        archive.lost_counts |= !folded || !simt_launch_add_counts(folded, record);
        simt_launch_release(record);
    }
    simt_archive_unlock();
}

void simt_archive_note_loss(void)
{
    simt_archive_lock();
    archive.lost_counts = true;
    simt_archive_unlock();
}

void simt_archive_clear(void)
{
    simt_archive_lock();
    for (size_t i = 0; i < archive.count; i++)
        simt_launch_release(&archive.records[i]);
    free(archive.records);
    free(granted.kernels);
    archive = (simt_archive){0};
    granted = (struct grants){0};
    simt_archive_unlock();
}
