#include "runtime/registry.h"

#include "runtime/error.h"

#include <search.h>
#include <stdlib.h>

static void *tree;

static bool lies_below(const simt_object *a, const simt_object *b)
{
    return a->address < b->address && b->address - a->address >= a->bytes;
}

/* Objects do not overlap, so an empty key is equal only to the object that contains it. */
static int compare(const void *a, const void *b)
{
    return lies_below(b, a) - lies_below(a, b);
}

static simt_object *find(const void *address)
{
    simt_object key = {.address = (uintptr_t)address};
    simt_object **node = tfind(&key, &tree, compare);
    return node ? *node : NULL;
}

void *simt_registry_allocate(const char *function, simt_object_kind kind, size_t bytes,
                             size_t margin)
{
    void *memory = NULL;
    simt_object *object = malloc(sizeof *object);
    if (object && bytes <= PTRDIFF_MAX / 2 &&
        posix_memalign(&memory, SIMT_BUFFER_ALIGNMENT, (bytes ? bytes : 1) + 2 * margin) == 0) {
        *object = (simt_object){kind, (uintptr_t)memory + margin, bytes};
        /* An entry in the way is a buffer that the program gave to plain free. */
        simt_object **node;
        while ((node = tsearch(object, &tree, compare)) && *node != object) {
            simt_object *stale = *node;
            tdelete(stale, &tree, compare);
            free(stale);
        }
        if (node)
            return (char *)memory + margin;
    }
    free(memory);
    free(object);
    simt_fail(SIMT_ERROR_OUT_OF_MEMORY, "%s: cannot allocate %zu bytes", function, bytes);
    return NULL;
}

const simt_object *simt_registry_find(const void *address)
{
    return find(address);
}

bool simt_registry_has(simt_object_kind kind, const void *address)
{
    const simt_object *object = find(address);
    return object && object->kind == kind && object->address == (uintptr_t)address;
}

void simt_registry_remove(const void *address)
{
    simt_object *object = find(address);
    tdelete(object, &tree, compare);
    free(object);
}
