#include "lint/libclang.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct libclang clang;

static bool bind(void *library, const char *name, void *member)
{
    void *function = dlsym(library, name);
    memcpy(member, &function, sizeof function);
    return function != NULL;
}

static bool bind_all(void *library)
{
    bool has_all = true;
#define BIND(result, name, parameters) has_all &= bind(library, "clang_" #name, &clang.name);
    LIBCLANG_FUNCTIONS(BIND)
    return has_all;
}

bool libclang_load(const char *resource_folder)
{
    /* The resource folder is LIB/clang/VERSION. */
    const char *version = strrchr(resource_folder, '/');
    char debian_name[sizeof "libclang-.so.1" + 20];
    snprintf(debian_name, sizeof debian_name, "libclang-%ld.so.1",
             version ? strtol(version + 1, NULL, 10) : 0);
    const char *const names[] = {debian_name,      "libclang.so.1",  "libclang.so",
                                 "libclang.so.13", "libclang.dylib", "../lib64/libclang.so"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s/../../%s", resource_folder, names[i]);
        void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
        if (library && bind_all(library))
            return true;
    }
    return false;
}
