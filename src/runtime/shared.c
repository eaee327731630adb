#include "runtime/shared.h"

#include "runtime/error.h"
#include "runtime/lock.h"
#include "runtime/worker.h"

#include <string.h>

enum {
    ALIGNMENT = 128, /* Every array starts at bank 0. */
    /* A small overrun lands here, where it harms no other array. */
    GAP_BYTES = 128,
};

/* Under the leaf lock. */
static size_t used_bytes = SIMT_DYNAMIC_SHARED_OFFSET + SIMT_MAX_SHARED_BYTES_OPT_IN;

/* Returns 0 if the arena is full. */
static size_t place(simt_shared_array *array)
{
    size_t offset = __atomic_load_n(&array->offset, __ATOMIC_RELAXED);
    size_t gap = GAP_BYTES + simt_notify_guard_bytes();
    if (offset == 0 && array->bytes + 2 * gap <= SIMT_ARENA_BYTES - used_bytes) {
        offset = used_bytes + gap;
        used_bytes = offset + (array->bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        __atomic_store_n(&array->offset, offset, __ATOMIC_RELAXED);
    }
    return offset;
}

size_t simt_abi_place_shared(simt_block *block, simt_shared_array *array)
{
    simt_fiber_probe_stack();
    simt_lock(&simt_leaf_mutex);
    size_t offset = place(array);
    simt_unlock(&simt_leaf_mutex);
    if (offset == 0)
        simt_fault_raise(simt_worker_of(block), SIMT_ERROR_OUT_OF_MEMORY,
                         "%s:%d: no room for the %zu bytes of '%s'; all SHARED arrays of a program "
                         "must fit in %zu MiB",
                         array->site.file, array->site.line, array->bytes, array->site.text,
                         SIMT_ARENA_BYTES >> 20);
    return offset;
}

static size_t measure(const simt_kernel *kernel)
{
    size_t bytes = 0;
    for (simt_shared_array *const *entry = kernel->arrays_begin; entry != kernel->arrays_end;
         entry++) {
        const simt_shared_array *array = *entry;
        if (array && array->unit == kernel->unit && strcmp(array->function, kernel->function) == 0)
            bytes += array->bytes;
    }
    return bytes;
}

size_t simt_kernel_static_shared_bytes(simt_kernel *kernel)
{
    if (!kernel)
        return 0;
    if (!__atomic_load_n(&kernel->measured, __ATOMIC_ACQUIRE)) {
        __atomic_store_n(&kernel->static_shared_bytes, measure(kernel), __ATOMIC_RELAXED);
        __atomic_store_n(&kernel->measured, true, __ATOMIC_RELEASE);
    }
    return __atomic_load_n(&kernel->static_shared_bytes, __ATOMIC_RELAXED);
}

static bool fits(size_t static_bytes, size_t dynamic_bytes, size_t limit)
{
    return static_bytes <= limit && dynamic_bytes <= limit - static_bytes;
}

static simt_status refuse(const simt_kernel *kernel, size_t static_bytes, size_t dynamic_bytes,
                          int limit, const char *advice)
{
    return simt_fail(SIMT_ERROR_INVALID_VALUE,
                     "kernel '%s': %zu static plus %zu dynamic bytes of shared memory exceed the "
                     "limit of %d%s",
                     kernel->site.text, static_bytes, dynamic_bytes, limit, advice);
}

simt_status simt_kernel_set_max_dynamic_shared_bytes(simt_kernel *kernel, size_t bytes)
{
    if (!kernel)
        return simt_fail_null(__func__, "kernel");
    size_t static_bytes = simt_kernel_static_shared_bytes(kernel);
    if (!fits(static_bytes, bytes, SIMT_MAX_SHARED_BYTES_OPT_IN))
        return refuse(kernel, static_bytes, bytes, SIMT_MAX_SHARED_BYTES_OPT_IN, "");
    __atomic_store_n(&kernel->dynamic_shared_limit, bytes, __ATOMIC_RELAXED);
    return SIMT_OK;
}

simt_status simt_shared_check_launch(simt_kernel *kernel, size_t dynamic_bytes)
{
    size_t static_bytes = simt_kernel_static_shared_bytes(kernel);
    size_t chosen_limit = __atomic_load_n(&kernel->dynamic_shared_limit, __ATOMIC_RELAXED);
    if (static_bytes > SIMT_MAX_SHARED_BYTES)
        return refuse(kernel, static_bytes, dynamic_bytes, SIMT_MAX_SHARED_BYTES,
                      "; only dynamic shared memory can go beyond it");
    if (chosen_limit == 0 && !fits(static_bytes, dynamic_bytes, SIMT_MAX_SHARED_BYTES))
        return refuse(kernel, static_bytes, dynamic_bytes, SIMT_MAX_SHARED_BYTES,
                      "; simt_kernel_set_max_dynamic_shared_bytes raises it");
    if (chosen_limit != 0 && dynamic_bytes > chosen_limit)
        return simt_fail(SIMT_ERROR_INVALID_VALUE,
                         "kernel '%s': %zu bytes of dynamic shared memory exceed the limit of %zu "
                         "that was set for it",
                         kernel->site.text, dynamic_bytes, chosen_limit);
    return SIMT_OK;
}
