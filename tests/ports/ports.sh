#!/usr/bin/env bash
# Whole programs in CUDA's style, each of which compares itself with scalar C. Usage: ports.sh SIMT
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"

ports=$(dirname "$(realpath "$0")")

check_port() {
    succeeds simt run --check --cflags -O0 --json - "$ports/$1.c"
    expect_json out '.findings == []'
}

for path in "$ports"/*.c; do
    name=$(basename "$path" .c)
    eval "test_$name() { check_port $name; }"
done
run_tests
