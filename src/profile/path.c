#include "profile/path.h"

/* So many operations each get a stretch, which lets a short kernel show all of its lines. */
enum { SEPARATE_OPERATIONS = 64 };

void simt_path_begin(simt_path *path, simt_moment whose, uint32_t lanes)
{
    path->whose = whose;
    path->lanes = lanes;
    path->changes = 0;
    path->is_cut = false;
    path->count = 0;
}

void simt_path_extend(simt_path *path, const simt_trace_event *event)
{
    if (path->is_cut)
        return;
    uint32_t before = path->count ? path->stretches[path->count - 1].active : path->lanes;
    if (event->active == before && path->count >= SEPARATE_OPERATIONS) {
        path->stretches[path->count - 1].operations++;
    } else if (path->count == SIMT_PATH_STRETCHES) {
        path->is_cut = true;
    } else {
        path->changes += event->active != before;
        path->stretches[path->count++] = (simt_stretch){event->site, event->kind, event->active, 1};
    }
}

void simt_path_offer(simt_path *best, const simt_path *path)
{
    if (path->count == 0)
        return;
    if (best->count == 0 || path->changes > best->changes ||
        (path->changes == best->changes && simt_moment_precedes(path->whose, best->whose)))
        *best = *path;
}
