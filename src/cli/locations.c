#include "cli/locations.h"

#include "cli/config.h"
#include "cli/output.h"
#include "runtime/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Resolves `path`, if it is relative, against `folder`. */
static bool resolve(char resolved[PATH_MAX], const char *folder, const char *path)
{
    char joined[2 * PATH_MAX];
    snprintf(joined, sizeof joined, "%s/%s", path[0] == '/' ? "" : folder, path);
    return realpath(joined, resolved) != NULL;
}

static void require(char resolved[PATH_MAX], const char *folder, const char *path)
{
    if (resolve(resolved, folder, path))
        return;
    cli_error("cannot find %s from %s: %s; is simt fully installed?", path, folder,
              strerror(errno));
    exit(EXIT_FAILURE);
}

static void find_own_folder(char folder[PATH_MAX])
{
    char *path = simt_platform_executable_path();
    if (!path || !realpath(path, folder)) {
        cli_error("cannot tell where this executable is: %s", strerror(errno));
        exit(EXIT_FAILURE);
    }
    free(path);
    *strrchr(folder, '/') = '\0';
}

/* In the build tree, Meson leaves a file beside the executable that holds the headers' path. */
static bool find_in_build_tree(locations *found, const char *folder)
{
    char path[PATH_MAX];
    FILE *note = resolve(path, folder, "uninstalled-headers") ? fopen(path, "r") : NULL;
    if (!note)
        return false;
    path[fgets(path, sizeof path, note) ? strcspn(path, "\n") : 0] = '\0';
    fclose(note);
    require(found->headers, folder, path);
    require(found->libraries, folder, "..");
    require(found->ispc_library, folder, "../ispc");
    require(found->optimizer, folder, "../optimizer");
    return true;
}

const locations *locations_find(void)
{
    static locations found;
    char folder[PATH_MAX];
    find_own_folder(folder);
    if (!find_in_build_tree(&found, folder)) {
        require(found.headers, folder, CONFIG_BIN_TO_HEADERS);
        require(found.libraries, folder, CONFIG_BIN_TO_LIBRARIES);
        require(found.ispc_library, folder, CONFIG_BIN_TO_LIBRARIES);
        require(found.optimizer, folder, CONFIG_BIN_TO_LIBRARIES);
    }
    return &found;
}
