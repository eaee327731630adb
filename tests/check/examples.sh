#!/usr/bin/env bash
# The examples have no findings but those that they mean to show. Usage: examples.sh SIMT
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"

examples=$(dirname "$(realpath "$0")")/../../examples

check_example() {
    succeeds simt run --check --json - "$examples/$1.c"
    expect_json out '.findings == []'
}

for path in "$examples"/*.c; do
    name=$(basename "$path" .c)
    eval "test_$name() { check_example $name; }"
done

test_5_limits() {
    expect_status 1 simt run --check --json - "$examples/5_limits.c"
    expect_json out '[.findings[] | .kind, .count] == ["launch-refused", 4]'
}

run_tests
