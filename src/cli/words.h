/* A growing list of strings, such as a command line. Running out of memory ends the process. */
#ifndef SIMT_CLI_WORDS_H
#define SIMT_CLI_WORDS_H

#include <stddef.h>

/* Zero is the empty list. It owns its words, and once it has any, a NULL follows them. */
typedef struct word_list {
    const char **words;
    size_t count;
} word_list;

/* Appends one word, whatever characters it has, and returns the list's copy. */
const char *words_add(word_list *list, const char *word);
__attribute__((format(printf, 2, 3))) const char *words_format(word_list *list, const char *format,
                                                               ...);

/* Appends each of `words`, which ends with NULL or is NULL, with `prefix` joined to its front. */
void words_add_all(word_list *list, const char *prefix, const char *const *words);

/* Appends the words of `text`, split at spaces outside quotes. `origin` names it in an error. */
void words_add_split(word_list *list, const char *origin, const char *text);

/* Appends a path in a form that no program takes for an option or a response file. */
void words_add_path(word_list *list, const char *path);

void words_free(word_list *list);

#endif
