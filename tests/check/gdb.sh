#!/usr/bin/env bash
# The gdb script, in gdb. Usage: gdb.sh SIMT
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"

here=$(dirname "$(realpath "$0")")

# stop_at COMMENT BLOCK THREAD adds the commands that run to the line with that comment.
stop_at() {
    echo "delete"
    echo "break debugged.c:$(grep -n "$1" "$here/debugged.c" | cut -d: -f1)" \
        "if \$simt_thread($2, $3)"
    echo "run"
}

test_lanes_masks_and_place() {
    command -v gdb >/dev/null || skip "gdb is not installed"
    succeeds simt run --cflags '-O0 -g' --build-only -o debugged "$here/debugged.c"
    {
        echo "source $here/../../src/gdb/simt-gdb.py"
        stop_at 'in the helper' 1 33
        printf '%s\n' 'simt where' 'simt masks' 'print i' up 'print k'
        stop_at 'in the else' 0 8
        echo 'simt masks'
        stop_at 'at the end' 0 0
        printf '%s\n' 'simt where' 'print i'
    } >commands
    succeeds gdb -batch -nx -x commands ./debugged

    expect_text out 'kernel walk'
    expect_text out 'block (1, 0, 0) of (2, 1, 1)'
    expect_text out 'warp 1 of a block of (64, 1, 1) threads'
    expect_text out 'from thread (33, 0, 0) to (35, 0, 0)'
    expect_text out "\$1 = {(96), 97, (98), 99, (100, 101,"
    expect_text out "\$2 = {0, 1, 2, 3, (4, 5,"
    expect_text out 'active lanes 0-31'
    expect_text out "\$3 = {$(seq -s ', ' 0 31)}"
    grep -E ' [.#]{32} ' out >masks
    diff - masks <<EOF
walk                 ################################  0-31
  IF                 ########........................  0-7
    FOR              ####............................  0-3
store_odd            ####............................  0-3
  IF                 .#.#............................  1, 3
walk                 ################################  0-31
  ELSE               ........########################  8-31
EOF
}

run_tests
