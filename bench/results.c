#include "results.h"

#include "report/output.h"

#include <math.h>

static const char *const peer_keys[BENCH_PEERS] = {
    [BENCH_SCALAR] = "scalar", [BENCH_ISPC] = "ispc", [BENCH_ISPC_NATURAL] = "ispc_natural",
    [BENCH_POCL] = "pocl",     [BENCH_LOOP] = "loop", [BENCH_ONE_WORKER] = "one_worker",
};

/* The peers that have a column of times and one of ratios. */
static const struct column {
    bench_peer peer;
    const char *heading;
} columns[] = {
    {BENCH_SCALAR, "scalar C ms"},     {BENCH_ISPC, "ISPC ms"}, {BENCH_POCL, "PoCL ms"},
    {BENCH_ONE_WORKER, "1 worker ms"}, {BENCH_PEERS, NULL},
};

double results_mean(const results *all, bench_peer peer)
{
    return measurement_mean(all->rows, all->count, peer, false);
}

double results_same_algorithm_mean(const results *all)
{
    return measurement_mean(all->rows, all->count, BENCH_ISPC, true);
}

static bool has_ispc_details(const results *all, bench_peer peer)
{
    return peer == BENCH_ISPC && !all->absences[peer];
}

static void add_headings(table *out, const results *all)
{
    table_text_column(out, "Kernel");
    table_column(out, "simt ms");
    table_column(out, "Throughput");
    for (const struct column *column = columns; column->heading; column++) {
        if (!all->settings->against[column->peer])
            continue;
        table_column(out, column->heading);
        table_column(out, "ratio");
        if (has_ispc_details(all, column->peer)) {
            table_text_column(out, "fastest target");
            table_column(out, "natural");
        }
    }
}

static void add_throughput(table *out, const measurement *row)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    double rate = row->work / row->simt.best;
    int prefix = 0;
    for (; prefix < 4 && rate >= 1000; prefix++)
        rate /= 1000;
    table_cell(out, "%.3g %s%s/s", rate, prefixes[prefix], row->row->unit);
}

static void add_row(table *out, const results *all, const measurement *row)
{
    table_row(out);
    bool marked = row->row->ispc_method && row->peers[BENCH_ISPC].runs > 0;
    table_cell(out, "%s%s%s", row->row->name, marked ? " *" : "", row->verified ? "" : " (WRONG)");
    if (row->simt.runs == 0)
        return;
    table_milliseconds(out, row->simt);
    add_throughput(out, row);
    for (const struct column *column = columns; column->heading; column++) {
        bench_peer peer = column->peer;
        if (!all->settings->against[peer])
            continue;
        if (all->absences[peer])
            table_cell(out, "missing");
        else
            table_milliseconds(out, row->peers[peer]);
        table_ratio(out, measurement_ratio(row, peer));
        if (has_ispc_details(all, peer)) {
            table_cell(out, "%s", row->ispc_target ? row->ispc_target : "");
            table_ratio(out, measurement_ratio(row, BENCH_ISPC_NATURAL));
        }
    }
}

static void add_means(table *out, const results *all)
{
    table_row(out);
    table_cell(out, "Geometric mean");
    table_blank(out);
    table_blank(out);
    for (const struct column *column = columns; column->heading; column++) {
        if (!all->settings->against[column->peer])
            continue;
        table_blank(out);
        table_ratio(out, results_mean(all, column->peer));
        if (has_ispc_details(all, column->peer)) {
            table_blank(out);
            table_ratio(out, results_mean(all, BENCH_ISPC_NATURAL));
        }
    }
}

static void add_ispc_notes(table *out, const results *all)
{
    const char *natural = NULL;
    bool any_marked = false;
    for (const measurement *row = all->rows; row < all->rows + all->count; row++) {
        natural = natural ? natural : row->ispc_natural_target;
        any_marked |= row->row->ispc_method && row->peers[BENCH_ISPC].runs > 0;
    }
    if (natural)
        table_note(out, "\"natural\" is the ratio against ISPC's natural width, %s.", natural);
    if (any_marked)
        table_note(out, "* ISPC has no block barrier, and takes its own best way to the result.");
    if (any_marked && !isnan(results_same_algorithm_mean(all)))
        table_note(out, "  Over the other rows, the geometric mean against ISPC is %.2fx.",
                   results_same_algorithm_mean(all));
}

static void add_notes(table *out, const results *all)
{
    table_note(out, "A time is the best run, then how much longer the median run took.");
    table_note(
        out,
        "A ratio is the peer's time over simt's: above 1, simt is faster. Scalar C has one core.");
    add_ispc_notes(out, all);
    for (const measurement *row = all->rows; row < all->rows + all->count; row++)
        if (row->peers[BENCH_LOOP].runs > 0)
            table_note(out, "%s: %.2fx a compiler-vectorised loop on the same threads.",
                       row->row->name, measurement_ratio(row, BENCH_LOOP));
    for (int peer = 0; peer < BENCH_PEERS; peer++)
        if (all->absences[peer])
            table_note(out, "Missing: %s.", all->absences[peer]);
}

table results_table(const results *all)
{
    table out = table_new();
    add_headings(&out, all);
    for (size_t i = 0; i < all->count; i++)
        add_row(&out, all, &all->rows[i]);
    if (all->count > 1)
        add_means(&out, all);
    add_notes(&out, all);
    return out;
}

static json_t *peer_json(const measurement *row, bench_peer peer)
{
    if (row->peers[peer].runs == 0)
        return json_null();
    json_t *entry = bench_timing_json(row->peers[peer]);
    json_object_set_new(entry, "ratio", bench_number(measurement_ratio(row, peer)));
    if (peer == BENCH_ISPC)
        json_object_set_new(entry, "target", json_string(row->ispc_target));
    if (peer == BENCH_ISPC_NATURAL)
        json_object_set_new(entry, "target", json_string(row->ispc_natural_target));
    return entry;
}

static json_t *row_json(const measurement *row)
{
    const gallery_row *about = row->row;
    json_t *entry =
        json_pack("{s:s, s:s, s:b, s:b, s:b, s:s?, s:s, s:o, s:o}", "name", about->name, "size",
                  row->size, "verified", row->verified, "has_barriers", about->has_barriers,
                  "same_algorithm", !about->ispc_method, "ispc_method", about->ispc_method, "unit",
                  about->unit, "throughput", bench_number(row->work / row->simt.best), "simt",
                  row->simt.runs > 0 ? bench_timing_json(row->simt) : json_null());
    for (bench_peer peer = 0; peer < BENCH_PEERS; peer++)
        json_object_set_new(entry, peer_keys[peer], peer_json(row, peer));
    return entry;
}

void results_add_json(const results *all, json_t *report)
{
    json_t *missing = json_object();
    for (bench_peer peer = 0; peer < BENCH_PEERS; peer++) {
        char key[48];
        snprintf(key, sizeof key, "geomean_vs_%s", peer_keys[peer]);
        json_object_set_new(report, key, bench_number(results_mean(all, peer)));
        if (all->absences[peer])
            json_object_set_new(missing, peer_keys[peer], simt_json_text(all->absences[peer]));
    }
    json_object_set_new(report, "geomean_vs_ispc_same_algorithm",
                        bench_number(results_same_algorithm_mean(all)));
    json_object_set_new(report, "missing", missing);

    json_t *kernels = json_array();
    for (size_t i = 0; i < all->count; i++)
        json_array_append_new(kernels, row_json(&all->rows[i]));
    json_object_set_new(report, "kernels", kernels);
}
