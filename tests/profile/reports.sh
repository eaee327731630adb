#!/usr/bin/env bash
# The profiler's reports, `simt schedule` and `simt occupancy`, through the command.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"

here=$(cd "$(dirname "$0")" && pwd)

# Builds sample.c once for all tests, and runs it.
sample() {
    [ -x ../sample ] || simt run --profile --build-only -o ../sample "$here/sample.c"
    ../sample
}

test_terminal_ranks_the_worst_lines_with_advice() {
    SIMT_GPU='gtx 1080' SIMT_REGISTERS=64 succeeds sample
    expect_exactly out ''
    grep -m1 'sample.c:' err >worst
    expect_text worst 'sample.c:30: 63488 bank conflicts'
    expect_text err 'LOAD(tile, x * 32 + y)'
    expect_text err '33 in place of 32'
    expect_text err 'GTX 1080, assuming 64 registers'
    grep -Eq 'transpose +8x8 +32x32 +100.0% +32.0 +4096 +4.0 +63488 +0 +2048 +50%' err
}

test_json_has_the_counts_and_names_each_flaw() {
    SIMT_JSON=p.json succeeds sample
    expect_json p.json '.version == 1 and [.launches[].kernel] ==
        ["reduce", "transpose", "columns", "copy", "mandelbrot", "total"]'
    expect_json p.json '.launches[2] | .global_requests == 4096 and .global_sectors == 2048 * 36
        and .branch_efficiency == 100 and .active_lanes == 32 and .bank_conflicts == 0
        and .occupancy.active_blocks == 8 and [.lines[].line] == [36]'
    expect_json p.json '[.launches[] | [.lines[].findings[].kind] | unique] == [
        ["bank_conflicts", "divergence"], ["bank_conflicts"], ["uncoalesced"], ["uncoalesced"],
        ["divergence"], ["atomic_collisions"]]'
    expect_json p.json '.launches[3].lines[0].findings[0].advice | test("16 bytes.*simt_malloc")'
}

test_narrow_blocks_are_named_once() {
    cat >narrow.c <<'EOF'
#include <simt/kernel.h>
SIMT_KERNEL(fill, (int *, out))
{
    STORE(out, (blockIdx.x * blockDim.y + threadIdx.y) * 64 + threadIdx.x, 1);
}
int main(void)
{
    int *out = simt_malloc(64 * 64 * sizeof *out);
    SIMT_LAUNCH(fill, (1, SIMT_DIM(8, 8)), out);
    SIMT_LAUNCH(fill, (4, SIMT_DIM(4, 16)), out);
    SIMT_LAUNCH(fill, (4, SIMT_DIM(16, 16)), out);
    return simt_synchronize();
}
EOF
    succeeds simt run --profile --cflags -O0 --json p.json narrow.c
    expect_json p.json '[.launches[] | any(.lines[].findings[]; .kind == "narrow_blocks")] ==
        [true, true, false]'
    grep -A1 'gathers or scatters' err >listed
    expect_text listed 'launch 1'
    expect_no_text listed 'launch 0'
    expect_text err 'A block is 4 wide'
}

test_only_times_depend_on_the_workers_and_their_order() {
    local timeless='del(.launches[] | .workers, .nanoseconds, .block_costs.nanoseconds)'
    SIMT_WORKERS=1 SIMT_JSON=1.json SIMT_HTML=1.html succeeds sample
    SIMT_WORKERS=7 SIMT_SCHEDULE=random SIMT_JSON=7.json SIMT_HTML=7.html succeeds sample
    diff <(jq "$timeless" 1.json) <(jq "$timeless" 7.json)
    grep -i 'warp [0-9]* of block' 1.html >pictured
    grep -i 'warp [0-9]* of block' 7.html | diff pictured -
}

test_timeline_has_each_block_once_and_one_at_a_time_on_a_worker() {
    SIMT_WORKERS=3 SIMT_TIMELINE=t.json succeeds sample
    expect_json t.json '[.traceEvents[] | select(.cat == "block" and .name == "transpose")
        | .args.block] | sort == [range(64)]'
    expect_json t.json '[.traceEvents[] | select(.cat == "block")] | group_by(.tid)
        | all(sort_by(.ts) | [.[:-1], .[1:]] | transpose
            | all(.[0].ts + .[0].dur <= .[1].ts + 0.001))'
}

test_a_bad_setting_loses_no_other_report() {
    SIMT_GPU=Voodoo SIMT_HTML=no/such/p.html SIMT_JSON=p.json succeeds sample
    expect_text err "'Voodoo'"
    expect_text err 'no/such/p.html'
    expect_json p.json '.launches | length == 6'
}

test_many_launches_fold_and_survive_a_fork_a_move_and_a_failure() {
    cat >many.c <<'C'
#include <simt/kernel.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
SIMT_KERNEL(k, (int, good)) { __syncthreads(); ASSERT(good); }
int main(void) {
    for (int i = 0; i < 1500; i++) SIMT_LAUNCH(k, (2, 48), 1);
    simt_synchronize();
    if (fork() == 0) { SIMT_LAUNCH(k, (1, 1), 1); exit(simt_synchronize()); }
    wait(NULL);
    SIMT_LAUNCH(k, (1, 1), 0);
    return chdir("/") || simt_synchronize() != SIMT_ERROR_ASSERT;
}
C
    succeeds simt run --profile --json - many.c
    expect_json out '.launch_count == 1501 and (.launches | length == 1001)
        and ([.launches[].barriers] | add == 6001)
        and (.launches[-1] | .count == 501 and .status == "SIMT_ERROR_ASSERT")
        and (.launches[0].lines[0].source | startswith("SIMT_KERNEL"))'
    [ "$(grep -c 'simt profile' err)" -eq 1 ]
    expect_text err 'not a multiple of 32'
    expect_text err 'counts are partial'
}

test_schedule_replays_a_profile() {
    SIMT_WORKERS=2 SIMT_JSON=p.json succeeds sample
    succeeds simt schedule p.json --json - --cores 4
    expect_json out '.kernel == "mandelbrot" and .finish.static > 1.5 * .lower_bound
        and .finish.first_come < 1.01 * .lower_bound and .pool.workers == 2'
    # 64 blocks of 32 warps of 5 operations, two to a core on 3 cores: 11 rounds.
    succeeds simt schedule - --launch transpose --gpu A100 --cores 3 --json - <p.json
    expect_json out '.blocks_per_core == 2 and .finish.first_come == 11 * 160'
    expect_text err 'This is a model'
    succeeds simt schedule p.json --launch 0 --sm-shared 1.5K --cost nanoseconds --html s.html
    expect_text out 'cores: 1; blocks per core: 1'
    expect_text s.html 'Longest first'
}

test_schedule_explains_bad_input() {
    SIMT_JSON=p.json succeeds sample
    expect_status 2 simt schedule missing.json
    expect_text err missing.json
    expect_status 2 simt schedule p.json --launch 6
    expect_status 2 simt schedule p.json --launch nothing
    expect_status 2 simt schedule p.json --launch transpose --sm-shared 1.5K
    expect_text err '4096 bytes of shared memory, and the limit is 1536'
    local damage
    for damage in '.workers = 0' '.block_costs.blocks = 1e15' '.block_costs.blocks_per_entry = 0' \
        '.block_costs.operations[3] = "x"' 'del(.occupancy)'; do
        jq ".launches[0] |= ($damage)" p.json >damaged.json
        expect_status 2 simt schedule damaged.json --launch 0
        expect_text err damaged
    done
}

test_occupancy_answers_for_real_and_made_up_gpus() {
    succeeds simt occupancy --cc 6.1 --block 256 --registers 32 --shared 0 --json -
    expect_json out '.version == 1 and .active_blocks == 8 and .limiter == "warps+registers"'
    succeeds simt occupancy --sm-threads 384 --sm-shared 1.5KB --block 128 --shared 520 --json -
    expect_json out '.active_blocks == 2 and .active_warps == 8 and .limiter == "shared"'
    succeeds simt occupancy --gpu T4 --block 1025 --json -
    expect_json out '.active_blocks == 0 and (.reason | test("1025.*1024"))'
    expect_status 2 simt occupancy --cc 5.3
    expect_text err 'RTX 3090 (8.6)'
    expect_status 2 simt occupancy --shared 1.3K
}

test_occupancy_sweeps_find_each_step() {
    succeeds simt occupancy --gpu K20 --block 512 --sweep shared --json - --html o.html
    expect_json out '[.sweep.ranges[] | [.to, .active_blocks]] ==
        [[9728, 4], [12288, 4], [16384, 3], [24576, 2], [49152, 1]]'
    [ "$(grep -c '<svg' o.html)" -eq 3 ]
    succeeds simt occupancy --gpu T4 --sweep block --json -
    expect_json out '.sweep.ranges | length == 32 and .[16].from == 513 and .[16].active_warps == 17'
}

run_tests
