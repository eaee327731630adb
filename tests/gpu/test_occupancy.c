#include <simt/gpu.h>

#include <criterion/criterion.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct row {
    char text[512];
    const char *fields[16];
} row;

static bool read_row(FILE *file, row *into)
{
    if (!fgets(into->text, sizeof into->text, file))
        return false;
    char *rest = into->text;
    for (int i = 0; i < 16; i++)
        into->fields[i] = strsep(&rest, ",\r\n");
    return true;
}

static FILE *open_table(const char *path)
{
    FILE *file = fopen(path, "r");
    row heading;
    cr_assert(file && read_row(file, &heading));
    return file;
}

static int number(const row *from, int field)
{
    return (int)strtol(from->fields[field], NULL, 10);
}

static simt_occupancy on(const char *gpu, int threads, int registers, size_t shared_bytes)
{
    return simt_gpu_occupancy(simt_gpu_find(gpu),
                              (simt_block_needs){threads, registers, shared_bytes, false});
}

Test(occupancy, matches_every_answer_of_nvidias_calculator)
{
    FILE *file = open_table(DATA_DIRECTORY "/occupancy.csv");
    int line = 1;
    for (row r; read_row(file, &r);) {
        line++;
        simt_occupancy got = on(r.fields[0], number(&r, 1), number(&r, 2), (size_t)number(&r, 3));
        cr_expect_eq(got.active_blocks, number(&r, 4), "line %d", line);
        cr_expect_str_eq(got.limiter, r.fields[5], "line %d", line);
        cr_expect_eq(got.reason[0] != '\0', got.active_blocks == 0, "line %d", line);
    }
    fclose(file);
    cr_assert_eq(line, 401);
}

Test(occupancy, has_the_published_limits_of_each_gpu)
{
    FILE *file = open_table(DATA_DIRECTORY "/devices.csv");
    int index = 0;
    for (row r; read_row(file, &r); index++) {
        const simt_gpu *gpu = simt_gpu_find(r.fields[0]);
        cr_assert(gpu && gpu == simt_gpu_at(index));
        const int ours[] = {SIMT_WARP_SIZE,
                            gpu->max_threads_per_block,
                            gpu->max_threads_per_sm,
                            gpu->max_blocks_per_sm,
                            gpu->registers_per_sm,
                            gpu->registers_per_sm,
                            gpu->max_registers_per_thread,
                            gpu->shared_per_sm,
                            gpu->shared_per_block,
                            gpu->shared_per_block_opt_in,
                            gpu->reserved_shared_per_block,
                            gpu->register_granularity,
                            gpu->shared_granularity,
                            gpu->sub_partitions};
        for (int i = 0; i < 14; i++)
            cr_expect_eq(ours[i], number(&r, i + 1), "%s, column %d", gpu->name, i + 1);
    }
    fclose(file);
    cr_assert_eq(index, 7);
    cr_assert_null(simt_gpu_at(index));
    cr_assert_null(simt_gpu_at(-1));
}

Test(occupancy, finds_a_gpu_however_it_is_spelled)
{
    const char *spellings[] = {"RTX 3090", "rtx3090", "RTX-3090", "8.6", "86", "sm_86"};
    for (int i = 0; i < 6; i++)
        cr_expect_eq(simt_gpu_find(spellings[i]), simt_gpu_at(5), "%s", spellings[i]);
    const char *unknown[] = {"RTX 309", "RTX 30900", "8", "", "sm", NULL};
    for (int i = 0; i < 6; i++)
        cr_expect_null(simt_gpu_find(unknown[i]));
}

/* 21 registers are 672 a warp, allotted as 704; each half of the file holds 23 such warps. */
Test(occupancy, follows_fermis_allocation_rules)
{
    simt_occupancy got = on("GTX 480", 256, 21, 0);
    cr_expect_eq(got.active_blocks, 5);
    cr_expect_eq(got.active_warps, 40);
    cr_expect_str_eq(got.limiter, "registers");
    cr_expect_str_eq(on("GTX 480", 32, 64, 0).reason,
                     "a thread uses 64 registers, and the limit is 63");
}

Test(occupancy, allows_more_shared_memory_after_opting_in)
{
    simt_block_needs needs = {.threads = 128, .shared_bytes = 65536};
    cr_expect(strstr(simt_gpu_occupancy(simt_gpu_find("A100"), needs).reason, "opts in"));
    needs.shared_opt_in = true;
    cr_expect_eq(simt_gpu_occupancy(simt_gpu_find("A100"), needs).active_blocks, 2);
    cr_expect_eq(simt_gpu_occupancy(simt_gpu_find("K20"), needs).active_blocks, 0);
}

Test(occupancy, explains_needs_that_make_no_sense)
{
    const simt_occupancy results[] = {
        on("no such GPU", 32, 0, 0),
        on("T4", 0, 0, 0),
        on("T4", 32, -1, 0),
        on("T4", INT_MAX, 1, 0),
        on("T4", 32, INT_MAX, 0),
        on("T4", 32, 0, SIZE_MAX),
        simt_gpu_occupancy(&(simt_gpu){.max_blocks_per_sm = 1}, (simt_block_needs){32, 1, 1, true}),
    };
    for (int i = 0; i < 7; i++)
        cr_expect(results[i].active_blocks == 0 && results[i].reason[0], "case %d", i);
}
