#include "runtime/error.h"

#include "runtime/lock.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct error {
    simt_status status;
    bool is_fault;
    char message[SIMT_MESSAGE_BYTES];
} error;

_Atomic simt_status simt_sticky_status;

static _Thread_local error last;

/* Under the leaf lock. */
static error sticky;
static error uncollected;
static const error *uncollected_owner; /* The `last` of the thread whose call was refused. */

const char *simt_status_name(simt_status status)
{
#define NAME(enumerator) \
    case enumerator:     \
        return #enumerator
    switch (status) {
        NAME(SIMT_OK);
        NAME(SIMT_ERROR_INVALID_VALUE);
        NAME(SIMT_ERROR_OUT_OF_MEMORY);
        NAME(SIMT_ERROR_INITIALIZATION);
        NAME(SIMT_ERROR_EXITING);
        NAME(SIMT_ERROR_INVALID_CONFIGURATION);
        NAME(SIMT_ERROR_INVALID_HANDLE);
        NAME(SIMT_ERROR_NOT_READY);
        NAME(SIMT_ERROR_ILLEGAL_ADDRESS);
        NAME(SIMT_ERROR_ASSERT);
        NAME(SIMT_ERROR_STACK_OVERFLOW);
        NAME(SIMT_ERROR_ILLEGAL_INSTRUCTION);
        NAME(SIMT_ERROR_LAUNCH_FAILURE);
        NAME(SIMT_ERROR_NOT_PERMITTED);
    }
#undef NAME
    return "unknown status";
}

simt_status simt_fail(simt_status status, const char *format, ...)
{
    last.status = status;
    last.is_fault = false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last.message, sizeof last.message, format, arguments);
    va_end(arguments);

    simt_lock(&simt_leaf_mutex);
    if (uncollected.status == SIMT_OK) {
        uncollected = last;
        uncollected_owner = &last;
    }
    simt_unlock(&simt_leaf_mutex);
    return status;
}

simt_status simt_fail_null(const char *function, const char *parameter)
{
    return simt_fail(SIMT_ERROR_INVALID_VALUE, "%s: %s is NULL", function, parameter);
}

void simt_halt(simt_status status, const char *message)
{
    simt_lock(&simt_leaf_mutex);
    if (!simt_halted()) {
        sticky.status = status;
        sticky.is_fault = status != SIMT_ERROR_EXITING;
        snprintf(sticky.message, sizeof sticky.message, "%s", message);
        if (sticky.is_fault && !uncollected.is_fault)
            uncollected = sticky;
        atomic_store(&simt_sticky_status, status);
    }
    simt_unlock(&simt_leaf_mutex);
}

simt_status simt_fail_if_halted(void)
{
    if (!simt_halted())
        return SIMT_OK;
    simt_lock(&simt_leaf_mutex);
    simt_status status = atomic_load(&simt_sticky_status);
    if (status != SIMT_OK)
        last = sticky;
    simt_unlock(&simt_leaf_mutex);
    return status;
}

void simt_resume(void)
{
    simt_lock(&simt_leaf_mutex);
    if (sticky.is_fault)
        atomic_store(&simt_sticky_status, SIMT_OK);
    simt_unlock(&simt_leaf_mutex);
}

/* A fault's status says too little to act on, so only reading its message collects it. */
static void collect(bool read_message)
{
    simt_lock(&simt_leaf_mutex);
    if (uncollected.is_fault ? read_message && last.is_fault : uncollected_owner == &last)
        simt_forget_uncollected_error();
    simt_unlock(&simt_leaf_mutex);
}

simt_status simt_peek_at_last_error(void)
{
    simt_fail_if_halted();
    return last.status;
}

simt_status simt_get_last_error(void)
{
    simt_status status = simt_peek_at_last_error();
    if (status != SIMT_OK)
        collect(false);
    last.status = SIMT_OK;
    return status;
}

const char *simt_peek_at_last_message(void)
{
    return last.message;
}

const char *simt_last_error_message(void)
{
    collect(true);
    return last.message;
}

void simt_print_uncollected_error(void)
{
    simt_lock(&simt_leaf_mutex);
    error report = uncollected;
    simt_unlock(&simt_leaf_mutex);
    if (report.status != SIMT_OK)
        fprintf(stderr, "simt: %s (%s)\n", report.message, simt_status_name(report.status));
}

void simt_forget_uncollected_error(void)
{
    uncollected.status = SIMT_OK;
    uncollected.is_fault = false;
    uncollected_owner = NULL;
}
