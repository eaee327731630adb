#!/usr/bin/env bash
# What all subcommands share, and `simt info`.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

subcommands() {
    simt --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'
}

test_help_lists_the_subcommands() {
    succeeds subcommands
    expect_text out run
    expect_text out info
}

test_no_subcommand_is_a_usage_error() {
    refuses 'Usage: simt COMMAND'
}

test_mistyped_subcommand_lists_the_real_ones() {
    refuses "no command 'rnu'" rnu
    expect_text err '  run '
}

test_every_subcommand_has_help_and_names_an_unknown_option() {
    for name in $(subcommands); do
        succeeds simt "$name" --help
        expect_text out "Usage: simt $name"
        refuses '--frobnicate: unknown option' "$name" --frobnicate
    done
}

options_of() {
    simt "$1" --help | sed -En '/--help/d; s/^ +(-., )?(--[a-z-]+).*/\2/p'
}

test_docs_have_every_option() {
    for name in $(subcommands); do
        sed -n "/^## simt $name/,/^## /p" "$here/../../docs/command.md" >"$name.md"
        for option in $(options_of "$name"); do
            expect_text "$name.md" "$option"
        done
    done
}

test_man_page_has_every_option() {
    man --version >/dev/null 2>&1 || skip 'no man-db'
    "$here/../../man/fill-in.sh" "$here/../../man/simt.1.in" "$command" >simt.1
    LC_ALL=C succeeds man --warnings -l simt.1
    expect_exactly err ''
    for name in $(subcommands); do
        for option in $(options_of "$name"); do
            expect_text out "$option"
        done
    done
}

test_version() {
    succeeds simt --version
    grep -Eqx 'simt [0-9]+\.[0-9]+\.[0-9]+' out
}

test_info_states_cudas_limits() {
    succeeds simt info
    expect_text out '1024 x 1024 x 64'
    expect_text out '49152 bytes'
}

test_json_is_alone_on_standard_output() {
    SIMT_WORKERS=3 succeeds simt info --json -
    expect_json out '.version == 1 and .workers == 3 and .isa == .isas[0]'
    expect_json out '.limits.max_grid_dim == [2147483647, 65535, 65535]'
}

test_json_file_comes_beside_the_text() {
    succeeds simt info --json 'my report.json'
    expect_text out Workers
    expect_json 'my report.json' '.limits.warp_size == 32'
}

test_unwritable_report_is_refused() {
    refuses "cannot write 'missing/info.json'" info --json missing/info.json
    refuses 'Is a directory' info --json .
}

test_full_disk_is_an_error() {
    [ -w /dev/full ] || skip 'no /dev/full'
    expect_status 1 simt info --json /dev/full
    expect_text err 'No space left'
    if simt info >/dev/full; then fail 'lost output went unnoticed'; fi
}

test_bad_setting_in_the_environment_is_named() {
    SIMT_WORKERS=many refuses SIMT_WORKERS info
}

test_info_works_without_compilers() {
    PATH=/nowhere succeeds "$command" info --json -
    expect_json out '.workers >= 1'
}

run_tests
