#include "cli/toolchain.h"

#include "cli/config.h"
#include "cli/locations.h"

#include <string.h>

enum { MAX_ISA_FLAGS = 32 };

static const struct {
    const char *name;
    const char *flags[MAX_ISA_FLAGS];
} isa_flags[] = CONFIG_ISA_FLAGS;

void toolchain_add_kernel_flags(word_list *command, const char *isa)
{
    static const char *const portable_flags[] = CONFIG_KERNEL_FLAGS;
    words_add_all(command, "", portable_flags);
    for (size_t i = 0; i < sizeof isa_flags / sizeof *isa_flags; i++) {
        if (strcmp(isa, isa_flags[i].name) == 0)
            words_add_all(command, "", isa_flags[i].flags);
    }
    words_format(command, "-I%s", locations_find()->headers);
}

void toolchain_add_preprocessor_flags(word_list *command, const user_flags *flags)
{
    words_add_all(command, "-D", flags->defines);
    words_add_all(command, "-I", flags->include_folders);
}

void toolchain_add_user_flags(word_list *command, const user_flags *flags)
{
    toolchain_add_preprocessor_flags(command, flags);
    for (const char **text = flags->cflags; text && *text; text++)
        words_add_split(command, "--cflags", *text);
}

void toolchain_add_libraries(word_list *command)
{
    static const char *const libraries[] = CONFIG_LIBRARIES;
    const locations *own = locations_find();
    words_format(command, "-L%s", own->libraries);
    words_format(command, "-L%s", own->ispc_library);
    /* Unlike -Wl, this passes a path with commas whole. */
    words_add_all(command, "", (const char *[]){"-Xlinker", "-rpath", "-Xlinker", NULL});
    words_add(command, own->libraries);
    words_add_all(command, "", libraries);
}
