#!/usr/bin/env bash
# The examples have no findings. Usage: examples.sh SIMT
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
run_tests
