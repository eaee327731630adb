/* The text of the gallery and its twins, built into the command so that it needs no checkout. */
#ifndef BENCH_SOURCES_H
#define BENCH_SOURCES_H

typedef struct bench_source {
    const char *path; /* From the project's root. NULL ends the list. */
    const char *text;
} bench_source;

extern const bench_source bench_sources[];

/* The text of the file whose path `path` ends with, as a __FILE__ does. NULL if there is none. */
const char *bench_source_text(const char *path);

#endif
