# shellcheck shell=bash
# Tests in shell. A script defines functions named test_*, then calls run_tests. Each runs in an
# empty directory of its own, and fails at its first failing command.

fail() {
    echo "$*"
    local stream
    for stream in out err; do
        [ ! -s "$stream" ] || sed "s/^/$stream: /" "$stream"
    done
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

# expect_status STATUS COMMAND... leaves the command's output in the files out and err.
expect_status() {
    local expected=$1 actual=0
    shift
    "$@" >out 2>err || actual=$?
    [ "$actual" -eq "$expected" ] || fail "$* exited with $actual, not $expected"
}

succeeds() {
    expect_status 0 "$@"
}

expect_text() {
    grep -qF -- "$2" "$1" || fail "$1 lacks: $2"
}

expect_no_text() {
    ! grep -qF -- "$2" "$1" || fail "$1 has: $2"
}

expect_exactly() {
    [ "$(cat "$1")" = "$2" ] || fail "$1 is not exactly: $2"
}

# expect_json FILE FILTER: the file is one JSON value, of which the jq filter is true.
expect_json() {
    jq -es "length == 1 and (.[0] | $2)" "$1" >/dev/null || fail "not true of $1: $2"
}

run_tests() {
    local name number=0 failures=0
    tests_folder=$(mktemp -d)
    trap 'rm -rf "$tests_folder"' EXIT
    for name in $(compgen -A function test_); do
        number=$((number + 1))
        mkdir "$tests_folder/$name"
        (
            set -eu -o pipefail
            cd "$tests_folder/$name"
            "$name"
        ) >"$tests_folder/log" 2>&1
        case $? in
        0) echo "ok $number $name" ;;
        77) echo "ok $number $name # SKIP $(tail -n 1 "$tests_folder/log")" ;;
        *)
            echo "not ok $number $name"
            cat "$tests_folder/log" >&2
            failures=$((failures + 1))
            ;;
        esac
    done
    echo "1..$number"
    [ "$failures" -eq 0 ]
}
