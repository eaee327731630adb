#!/usr/bin/env bash
# `simt bench`, on the small problems. Nothing here depends on how fast anything is.
# shellcheck source=tests/gallery/common.sh
. "$(dirname "$0")/common.sh"

quickly() {
    simt bench --small --seconds 0 "$@"
}

test_verify_covers_the_list() {
    succeeds simt bench --list --json list.json
    succeeds simt bench --verify --json -
    expect_json out ".version == 1 and all(.kernels[]; .verified) and
        [.kernels[].name] == $(jq -c '[.kernels[].name]' list.json) and (.kernels | length >= 20)"
}

test_a_lesson_names_all_its_rows() {
    succeeds simt bench --verify matmul saxpy matmul16 --json -
    expect_json out '[.kernels[].name] == ["saxpy", "matmul16", "matmul32"]'
}

test_ratios_and_means_follow_from_the_times() {
    succeeds quickly saxpy newton --against scalar,loop,one-worker --workers 3 --json -
    expect_json out '.workers == 3 and .geomean_vs_ispc == null and
        all(.kernels[]; (.scalar.ratio * .simt.seconds / .scalar.seconds - 1 | fabs) < 1e-4) and
        (.kernels[0].scalar.ratio * .kernels[1].scalar.ratio /
            (.geomean_vs_scalar * .geomean_vs_scalar) - 1 | fabs) < 1e-4 and
        .kernels[0].loop.runs == 1 and .kernels[1].loop == null and .geomean_vs_one_worker > 0'
    expect_text err '3 workers'
    expect_text err 'Geometric mean'
}

test_every_ispc_twin_is_right_on_every_target() {
    need_peer ispc
    succeeds quickly --against ispc --json -
    expect_json out '.geomean_vs_ispc > 0 and .geomean_vs_ispc_same_algorithm > 0 and
        all(.kernels[]; .verified and .ispc.seconds <= .ispc_natural.seconds and
            .same_algorithm == (.ispc_method == null))'
    expect_text err 'histogram *'
}

test_every_kernel_with_barriers_has_a_right_opencl_twin() {
    need_peer pocl
    succeeds quickly --against pocl --json -
    expect_json out '.geomean_vs_pocl > 0 and
        all(.kernels[]; .verified and .has_barriers == (.pocl != null))'
}

test_a_missing_peer_says_how_to_get_it() {
    mkdir no-vendors
    OCL_ICD_VENDORS=$PWD/no-vendors succeeds quickly transpose --against pocl --json report.json
    expect_text out missing
    expect_text out pocl-opencl-icd
    expect_json report.json '.geomean_vs_pocl == null and (.missing | has("pocl"))'
}

test_page_chart_and_pictures() {
    succeeds quickly mandelbrot sort --against scalar --html 'a page.html' --svg c.svg --png 'a b'
    expect_text 'a page.html' '<svg'
    expect_text 'a page.html' 'a bitonic network'
    if grep -oE '(src|href)=.{6}' 'a page.html' | grep -v data:; then fail 'it needs other files'; fi
    expect_text c.svg 'http://www.w3.org/2000/svg'
    expect_text c.svg 'geometric mean'
    expect_png 'a b/mandelbrot.png' 105 70
    [ ! -e 'a b/sort.png' ]
}

test_a_picture_that_cannot_be_saved_fails_but_keeps_the_report() {
    touch file
    expect_status 1 simt bench --verify mandelbrot --png file --json report.json
    expect_text err 'cannot write file/mandelbrot.png'
    expect_json report.json '.kernels[0].verified'
}

test_overheads() {
    succeeds simt bench --overheads --seconds 0 --against none --json -
    expect_json out '.overheads | .launch > 0 and .pocl_launch == null and .thread > 0 and
        .pthread > 0 and .grids[1].threads == 10 * .grids[0].threads and .grids[0].peak_bytes > 0'
}

test_schedules() {
    succeeds quickly --schedules --json -
    expect_json out '[.schedules[].work] == ["even", "skewed", "late_giant"] and
        all(.schedules[]; .first_come.seconds > 0 and .static.seconds > 0 and .random.seconds > 0)'
}

test_the_gallery_is_clean_under_the_checker() {
    SIMT_JSON=findings.json succeeds quickly --check --json report.json
    expect_json report.json '.geomean_cost > 0 and all(.kernels[]; .verified)'
    expect_json findings.json '.findings == []'
}

test_profile_needs_no_checkout() {
    succeeds simt bench --profile transpose --small --html page.html --json -
    expect_json out '.launches | length == 1 and .[0].kernel == "transpose" and
        .[0].bank_conflicts == 0 and .[0].global_requests > 0'
    expect_text page.html 'LOAD(tile, tx * PITCH + ty)'
}

test_mistakes() {
    refuses "no kernel 'mandlebrot'" bench mandlebrot
    expect_text err '  mandelbrot '
    refuses 'one-worker' bench --against ispc,cuda
    refuses 'from 0 to 60' bench --seconds 1e9
    refuses 'from 0 to 60' bench --seconds nan
    refuses 'one kind of benchmark' bench --verify --overheads
    refuses "take no kernel, but got 'saxpy'" bench --overheads saxpy
    refuses 'has no --html' bench --verify --html page.html
    refuses '--profile needs a kernel' bench --profile
    refuses 'add --profile' bench --gpu A100
    refuses 'only with' bench --check --isa sse
    refuses 'nowhere/page.html' bench --html nowhere/page.html
    SIMT_WORKERS=many refuses 'SIMT_WORKERS' bench
}

run_tests
