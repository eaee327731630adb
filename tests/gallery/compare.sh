#!/usr/bin/env bash
# `simt compare`, and users' own comparisons.
# shellcheck source=tests/gallery/common.sh
. "$(dirname "$0")/common.sh"

root=$(realpath "$here/../..")

test_the_gallery_agrees_with_ispc() {
    need_peer ispc
    succeeds simt compare --small --png pictures --json -
    expect_json out '(.kernels | length >= 20) and all(.kernels[]; .within_tolerance and
            .identical == (.differing == 0) and .identical == (.first_difference == null)) and
        any(.kernels[]; .name == "sort" and .identical) and
        any(.kernels[]; .name == "softmax" and .first_difference.simt != .first_difference.ispc)'
    expect_png pictures/mandelbrot-difference.png 105 70
    expect_png pictures/ambient_occlusion-ispc.png 75 45
}

test_a_difference_beyond_the_tolerance_fails() {
    need_peer ispc
    expect_status 1 simt compare --small --exact softmax sort --json report.json
    expect_text out 'BEYOND TOLERANCE'
    expect_json report.json '[.kernels[].within_tolerance] == [false, true]'
}

test_an_unknown_target_lists_those_built() {
    need_peer ispc
    refuses '-i32x4' compare --ispc-target avx9
}

test_asm_shows_both_compilers_code() {
    need_peer ispc
    succeeds simt compare --asm saxpy
    sed '/^==== ISPC/,$d' out >ours
    sed -n '/^==== ISPC/,$p' out >theirs
    grep -Eq 'fmadd|fmla|mulps' ours
    grep -Eq 'fmadd|fmla|mulps' theirs
    expect_no_text out .cfi_
    refuses 'takes one kernel' compare --asm
}

test_asm_shows_the_code_of_the_optimizer_plugin() {
    need_peer ispc
    succeeds simt info --json -
    jq -e .optimizer out >/dev/null || skip 'there is no optimizer plugin'
    succeeds simt compare --asm transpose
    expect_no_text out simt_abi_barrier
}

test_the_example_builds_with_its_twin_and_agrees() {
    need_peer ispc
    succeeds simt run "$root"/examples/compare/{main.c,twin.ispc}
    expect_text out 'agree'
    expect_text out 'as fast as ISPC'
}

test_a_lesson_runs_alone() {
    succeeds simt run "$root"/kernels/{alone.c,problem.c,saxpy/kernel.c,saxpy/reference.c}
    expect_text out 'saxpy (5003) matches'
}

run_tests
