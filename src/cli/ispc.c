#include "cli/ispc.h"

#include "cli/config.h"
#include "cli/output.h"
#include "cli/process.h"

#include <stdlib.h>
#include <string.h>

const char *ispc_find(void)
{
    const char *wanted = getenv("ISPC");
    if (wanted && *wanted != '\0')
        return wanted;
    if (process_can_run("ispc"))
        return "ispc";
    return process_can_run(CONFIG_ISPC) ? CONFIG_ISPC : NULL;
}

static const char *natural_target(const char *isa)
{
    if (strcmp(isa, "avx512") == 0)
        return "avx512skx-i32x16";
    if (strcmp(isa, "avx2") == 0)
        return "avx2-i32x8";
    return strcmp(isa, "sse") == 0 ? "sse4-i32x4" : "neon-i32x4";
}

bool ispc_add_command(word_list *command, const char *isa, const char *target)
{
    const char *compiler = ispc_find();
    if (!compiler) {
        cli_error(".ispc files need the ISPC compiler: " ISPC_ADVICE);
        return false;
    }
    words_add_all(command, "", (const char *[]){compiler, "-O2", "--pic", NULL});
    words_format(command, "--target=%s", target ? target : natural_target(isa));
    return true;
}
