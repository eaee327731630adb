/* Reporting on the launches of kernels that were compiled with SIMT_PROFILE. */
#ifndef SIMT_PROFILE_PROFILE_H
#define SIMT_PROFILE_PROFILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct simt_profile_settings {
    const char *json, *html, *timeline; /* Paths, "-" for standard output, or NULL. */
    const char *gpu;                    /* A name or compute capability. NULL for the default. */
    int registers;                      /* Per thread, for occupancy. 0 for the default. */
    /* The whole text of the file with this __FILE__, or NULL to read it from disk. May be NULL. */
    const char *(*source_text)(const char *file);
} simt_profile_settings;

/* Waits for queued work, prints the report to `terminal` and writes the files. False, after a
 * message on standard error, if one could not be written or the GPU is unknown. */
bool simt_profile_report(const simt_profile_settings *settings, FILE *terminal);

/* For a program that has profiled kernels and reports on them itself, if at all. */
void simt_profile_cancel_exit_report(void);

/* Remembers the process, its directory and the settings in its environment, and reports by them
 * later, if this is still the same process. */
void simt_profile_note_start(void);
void simt_profile_report_at_exit(void);

#endif
