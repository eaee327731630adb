#include "cli/words.h"

#include "cli/output.h"

#include <popt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void *reallocate(void *memory, size_t bytes)
{
    void *moved = realloc(memory, bytes);
    if (!moved) {
        cli_error("out of memory");
        exit(EXIT_FAILURE);
    }
    return moved;
}

const char *words_format(word_list *list, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    size_t bytes = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);

    char *word = reallocate(NULL, bytes);
    va_start(values, format);
    vsnprintf(word, bytes, format, values);
    va_end(values);

    list->words = reallocate(list->words, (list->count + 2) * sizeof *list->words);
    list->words[list->count++] = word;
    list->words[list->count] = NULL;
    return word;
}

const char *words_add(word_list *list, const char *word)
{
    return words_format(list, "%s", word);
}

void words_add_all(word_list *list, const char *prefix, const char *const *words)
{
    for (; words && *words; words++) {
        /* An option without its value would take the next word for it. */
        if (*prefix == '\0' || **words != '\0')
            words_format(list, "%s%s", prefix, *words);
    }
}

void words_add_split(word_list *list, const char *origin, const char *text)
{
    const char **words = NULL;
    int result = poptParseArgvString(text, NULL, &words);
    if (result < 0 && result != POPT_ERROR_NOARG)
        cli_usage_error("%s: %s in '%s'", origin, poptStrerror(result), text);
    words_add_all(list, "", words);
    free(words);
}

void words_add_path(word_list *list, const char *path)
{
    words_format(list, "%s%s", path[0] == '-' || path[0] == '@' ? "./" : "", path);
}

void words_free(word_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free((void *)list->words[i]);
    free(list->words);
    *list = (word_list){0};
}
