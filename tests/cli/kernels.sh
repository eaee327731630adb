#!/usr/bin/env bash
# `simt run` with kernels: back ends, the pool, the tools and ISPC.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

programs=$here/programs

test_default_is_the_best_back_end() {
    local best
    best=$(simt info --json - | jq -r .isa)
    succeeds simt run --workers 3 "$programs/settings.c"
    expect_text out "isa=$best workers=3"
    expect_no_complaint
    [ "$best" = sse ] || expect_text out fused
}

test_every_back_end_without_fma() {
    for isa in $(simt info --json - | jq -r '.isas[]'); do
        succeeds simt run --isa "$isa" --no-fma --workers 1 "$programs/settings.c"
        expect_exactly out "isa=$isa workers=1 rounded"
    done
}

test_schedule_reaches_the_pool() {
    succeeds simt run --workers 1 --schedule random:7 -o order "$programs/block_order.c"
    expect_no_text out 0123456789
    SIMT_WORKERS=1 succeeds ./order
    expect_exactly out 0123456789
}

test_clean_check_has_json_alone_on_standard_output() {
    succeeds simt run --check --json - "$programs/reverse.c"
    expect_json out '.version == 1 and .findings == []'
    expect_text err first=63
}

test_check_fails_on_a_race() {
    expect_status 1 simt run --check --json found.json -DRACY "$programs/reverse.c"
    expect_text err reverse.c:
    expect_json found.json '.findings | length > 0'
}

test_lint_warns_a_plain_run_and_fails_a_check() {
    command -v clang >/dev/null || skip 'no Clang'
    succeeds simt run -DUNMASKED "$programs/reverse.c"
    expect_text err reverse.c:13
    expect_status 1 simt run --check --json - -DUNMASKED "$programs/reverse.c"
    expect_json out '.findings | length == 1'
}

test_profile_reports_land_where_they_were_asked_for() {
    succeeds simt run --profile --gpu T4 --json p.json --html p.html --timeline t.json \
        "$programs/reverse.c"
    expect_exactly out first=63
    expect_json p.json '.version == 1 and .launches[0].kernel == "reverse"'
    expect_json t.json '.traceEvents | length > 0'
    expect_text p.html T4
}

test_missing_report_is_an_error_and_keeps_the_old_one() {
    program plain.c ''
    echo earlier >report.json
    expect_status 1 simt run --profile --json report.json plain.c
    expect_text err 'left no report'
    expect_exactly report.json earlier
}

write_ispc_program() {
    [ "$(simt info --json - | jq .ispc)" != null ] || skip 'no ISPC'
    cat >'my twin.ispc' <<'END'
task void mark(uniform int out[]) { out[taskIndex] = SCALE * taskIndex; }
export uniform int run_tasks(uniform int out[]) { launch[4] mark(out); sync; return programCount; }
END
    program main.c 'int out[4], n = run_tasks(out); printf("%d %d", out[3], n);'
}

test_ispc_with_tasks_by_both_header_names() {
    write_ispc_program
    for header in 'my twin_ispc.h' 'my twin.h'; do
        { echo "#include \"$header\"" && cat main.c; } >user.c
        succeeds simt run -DSCALE=5 user.c 'my twin.ispc'
        grep -Eqx '15 (4|8|16)' out
    done
}

test_ispc_target_and_a_users_own_header() {
    write_ispc_program
    [ "$(uname -m)" = x86_64 ] || skip 'the target is for x86'
    printf '#include "my twin_ispc.h"\n#define MINE\n' >'my twin.h'
    { printf '#include "my twin.h"\nMINE\n' && cat main.c; } >user.c
    succeeds simt run -DSCALE=1 --ispc-target sse4-i8x16 user.c 'my twin.ispc'
    expect_exactly out '3 16'
}

test_ispc_errors() {
    write_ispc_program
    expect_status 1 simt run main.c 'my twin.ispc'
    expect_text err SCALE
    mkdir other
    cp 'my twin.ispc' other
    refuses 'would both make my twin_ispc.h' run main.c 'my twin.ispc' 'other/my twin.ispc'
    ISPC=no-such-ispc expect_status 1 simt run main.c 'my twin.ispc'
    expect_text err no-such-ispc
}

run_tests
