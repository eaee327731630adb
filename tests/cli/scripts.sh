#!/usr/bin/env bash
# scripts/simt and scripts/test, on a machine made of stand-ins that log how they are called.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

stand_in() {
    printf '#!%s\necho "%s $*" >>"%s/calls"\n%s\n' "$BASH" "$1" "$PWD" "${2-}" >"bin/$1"
    chmod +x "bin/$1"
}

# A machine with a shell's tools, a Meson that builds nothing, and no package manager.
bare_machine() {
    mkdir -p bin 'a checkout' build/src/cli
    cp -R "$here/../../scripts" 'a checkout'
    for tool in bash cat dirname env grep mkdir realpath; do
        ln -s "$(command -v "$tool")" bin
    done
    touch calls installed
    stand_in id 'echo 1000'
    stand_in sudo '"$@"'
    stand_in meson "echo chatter; : >'$PWD/build/build.ninja'"
    stand_in ninja 'echo chatter'
    stand_in pkg-config "grep -q \"\$2\" '$PWD/installed'"
    stand_in simt 'printf "[%s]" "$@"; cat; exit 3'
    mv bin/simt build/src/cli
}

debian_machine() {
    bare_machine
    stand_in apt-get "echo chatter; cat; printf '%s\n' \"\$@\" >>'$PWD/installed'"
    stand_in dpkg-query "grep -qx \"\$4\" '$PWD/installed' && echo installed"
}

script() {
    PATH=$PWD/bin SIMT_BUILD_DIR=$PWD/build "a checkout/scripts/$1" "${@:2}"
}

test_input_output_and_status_are_the_commands() {
    debian_machine
    expect_status 3 script simt run 'a b.c' <<<input
    expect_exactly out '[run][a b.c]input'
}

test_installs_only_what_is_missing_and_needed() {
    debian_machine
    echo libsleef-dev >installed
    expect_status 3 script simt info </dev/null
    grep '^sudo .* install' calls >installing
    expect_text installing libsimde-dev
    expect_text err libsimde-dev
    for package in libsleef-dev meson criterion pocl; do
        expect_no_text installing "$package"
    done
}

test_second_run_sets_nothing_up() {
    debian_machine
    expect_status 3 script simt info </dev/null
    : >calls
    expect_status 3 script simt info </dev/null
    expect_no_text calls apt-get
    expect_no_text calls 'meson setup'
}

test_root_installs_directly() {
    debian_machine
    stand_in id 'echo 0'
    expect_status 3 script simt info </dev/null
    expect_text calls apt-get
    expect_no_text calls 'sudo '
}

test_failed_installation_stops_the_script() {
    debian_machine
    stand_in apt-get 'exit 100'
    expect_status 100 script simt info </dev/null
    expect_no_text calls 'meson setup'
}

test_bench_fetches_the_peers_and_survives_failure() {
    debian_machine
    stand_in micromamba 'exit 1'
    expect_status 3 script simt bench </dev/null
    expect_text calls '-c conda-forge ispc'
    expect_text err 'going on without ISPC'
    expect_text installed pocl-opencl-icd
}

test_tests_reconfigure_once_criterion_is_there() {
    debian_machine
    expect_status 3 script simt info </dev/null
    succeeds script test --suite runtime
    expect_text calls 'meson setup --reconfigure'
    expect_text calls '--print-errorlogs --suite runtime'
}

test_homebrew() {
    bare_machine
    # shellcheck disable=SC2016 # The stand-in expands it.
    stand_in brew 'case $1 in list) echo boost ;; --prefix) echo "$PWD/homebrew" ;; esac'
    expect_status 3 script simt bench </dev/null
    expect_text calls 'brew install llvm simde sleef popt'
    expect_text calls 'brew install ispc'
    expect_no_text calls 'sudo '
}

test_other_systems_are_told_what_to_have() {
    bare_machine
    expect_status 3 script simt info </dev/null
    expect_text err libsimde-dev
}

run_tests
