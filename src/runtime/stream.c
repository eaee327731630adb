#include "runtime/host.h"
#include "runtime/registry.h"

#include <stdlib.h>

simt_status simt_stream_create(simt_stream **stream, simt_stream_kind kind)
{
    if (!stream)
        return simt_fail_null(__func__, "stream");
    *stream = NULL;
    if ((unsigned)kind > SIMT_STREAM_NON_BLOCKING)
        return simt_fail(SIMT_ERROR_INVALID_VALUE, "%s: %d is not a simt_stream_kind", __func__,
                         (int)kind);
    simt_host_enter(__func__);
    *stream = simt_registry_allocate(__func__, SIMT_OBJECT_STREAM, sizeof **stream, 0);
    if (!*stream)
        return simt_host_leave(SIMT_ERROR_OUT_OF_MEMORY);
    **stream = (simt_stream){.blocking = kind == SIMT_STREAM_BLOCKING};
    return simt_host_leave(SIMT_OK);
}

simt_status simt_stream_destroy(simt_stream *stream)
{
    if (!stream)
        return simt_fail(SIMT_ERROR_INVALID_HANDLE, "%s: the default stream cannot be destroyed",
                         __func__);
    simt_host_enter(__func__);
    simt_status status = simt_host_find_stream(__func__, &stream);
    if (status == SIMT_OK) {
        simt_registry_remove(stream);
        stream->destroyed = true;
        if (!stream->first)
            free(stream);
    }
    return simt_host_leave(status);
}

static simt_status ask(const char *function, simt_stream *stream, simt_status (*how)(simt_mark))
{
    simt_host_enter(function);
    simt_status status = simt_host_find_stream(function, &stream);
    return simt_host_leave(status == SIMT_OK ? how(simt_queue_mark(stream)) : status);
}

simt_status simt_stream_synchronize(simt_stream *stream)
{
    return ask(__func__, stream, simt_host_wait);
}

simt_status simt_stream_query(simt_stream *stream)
{
    return ask(__func__, stream, simt_host_query);
}

simt_status simt_synchronize(void)
{
    simt_host_enter(__func__);
    return simt_host_leave(simt_host_wait(simt_queue_mark(NULL)));
}
