/* What the environment asks for, overridden by what the program has chosen. */
#ifndef SIMT_RUNTIME_SETTINGS_H
#define SIMT_RUNTIME_SETTINGS_H

#include <simt/simt.h>

enum { SIMT_MAX_STACK_BYTES = 1 << 30 };

typedef struct simt_settings {
    int workers;
    size_t stack_bytes;
    simt_schedule schedule;
    uint64_t seed;
} simt_settings;

/* Reads the environment on first use. A bad value is SIMT_ERROR_INITIALIZATION. */
simt_status simt_settings_get(simt_settings *settings);

/* Makes the next use read the environment again. */
void simt_settings_forget(void);

/* 0 leaves the choice to the environment. */
void simt_settings_choose_workers(int workers);

#endif
