/* Limits from NVIDIA's CUDA programming guide and occupancy calculator. */
#include <simt/gpu.h>

#include <ctype.h>
#include <strings.h>

/* clang-format off */
static const simt_gpu gpus[] = {
    /*                      threads per  blocks registers                shared memory */
    /* name      cc     SMs block SM     /SM    /SM  /thread unit parts  /SM    /block opt-in reserved unit */
    {"GTX 480",  "2.0",  15, 1024, 1536,  8,    32768,  63,  64, 2,      49152, 49152,  49152,    0, 128},
    {"K20",      "3.5",  13, 1024, 2048, 16,    65536, 255, 256, 4,      49152, 49152,  49152,    0, 256},
    {"GTX 1080", "6.1",  20, 1024, 2048, 32,    65536, 255, 256, 4,      98304, 49152,  49152,    0, 256},
    {"T4",       "7.5",  40, 1024, 1024, 16,    65536, 255, 256, 4,      65536, 49152,  65536,    0, 256},
    {"A100",     "8.0", 108, 1024, 2048, 32,    65536, 255, 256, 4,     167936, 49152, 166912, 1024, 128},
    {"RTX 3090", "8.6",  82, 1024, 1536, 16,    65536, 255, 256, 4,     102400, 49152, 101376, 1024, 128},
    {"H100",     "9.0", 132, 1024, 2048, 32,    65536, 255, 256, 4,     233472, 49152, 232448, 1024, 128},
};
/* clang-format on */

const simt_gpu *simt_gpu_at(int index)
{
    return index >= 0 && (size_t)index < sizeof gpus / sizeof *gpus ? &gpus[index] : NULL;
}

static const char *skip_separators(const char *text)
{
    while (*text == ' ' || *text == '-' || *text == '_' || *text == '.')
        text++;
    return text;
}

static bool spells(const char *text, const char *name)
{
    for (;; text++, name++) {
        text = skip_separators(text);
        name = skip_separators(name);
        if (tolower((unsigned char)*text) != tolower((unsigned char)*name))
            return false;
        if (!*text)
            return true;
    }
}

const simt_gpu *simt_gpu_find(const char *name)
{
    if (!name)
        return NULL;
    const char *cc = strncasecmp(name, "sm", 2) == 0 ? name + 2 : name;
    for (int i = 0; simt_gpu_at(i); i++) {
        if (spells(name, gpus[i].name) || spells(cc, gpus[i].cc))
            return &gpus[i];
    }
    return NULL;
}
