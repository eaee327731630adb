/* Presenting the gallery's measurements. */
#ifndef BENCH_RESULTS_H
#define BENCH_RESULTS_H

#include "measure.h"
#include "table.h"

typedef struct results {
    const bench_settings *settings; /* As asked for, with the peers that turned out missing. */
    measurement *rows;
    size_t count;
    const char *absences[BENCH_PEERS]; /* Why a peer is missing, or NULL. */
} results;

double results_mean(const results *all, bench_peer peer);
double results_same_algorithm_mean(const results *all);

table results_table(const results *all);
void results_add_json(const results *all, json_t *report);

/* These write to `path`, unless it is NULL, and explain a failure. */
bool results_write_page(const results *all, const json_t *report, const char *path);
bool results_write_chart(const results *all, const json_t *report, const char *path);

#endif
