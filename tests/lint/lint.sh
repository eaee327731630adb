#!/usr/bin/env bash
# `simt lint`, and the lint within `simt run`. Usage: lint.sh SIMT
simt=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
# shellcheck source=tests/support/tap.sh
. "$here/../support/tap.sh"

require_clang() {
    command -v clang >/dev/null || skip "Clang is not installed"
}

# write_program FILE STATEMENT: a running minimum that six lanes update.
write_program() {
    cat >"$1" <<EOF
#include <simt/kernel.h>
SIMT_KERNEL(least, (int *, out))
{
    vint best = splat(1000);
    IF (laneIdx < 6) {
        $2;
    }
    STORE(out, laneIdx, best);
}
int main(void)
{
    int out[32];
    SIMT_LAUNCH(least, (1, 32), out);
    return simt_synchronize();
}
EOF
}

test_finds_every_mistake_and_nothing_else() {
    require_clang
    expect_status 1 "$simt" lint --json - "$here/mistakes.c"
    jq -r '.findings[] | "\(.locations[0].line) \(.kind)"' out >found
    grep -nE '/\* [a-z]+-[a-z]+ \*/$' "$here/mistakes.c" |
        sed -E 's|:.*/\* ([a-z-]+) \*/$| \1|' >expected
    diff expected found
    expect_json out '.version == 1 and .errors == (.findings | length) and .errors > 40'
    expect_text err 'write SET(least, value)'
    expect_text err 'write divide(a, b)'
    expect_text err 'write modulo(a, b)'
}

test_reads_a_header_once_whatever_its_encoding() {
    require_clang
    mkdir 'my headers'
    printf '\357\273\277#include <simt/kernel.h>\r\nstatic const vint one = {ONE};\r\n' \
        >'my headers/one.h'
    echo '#include "one.h"' | tee 'a b.c' >c.c
    expect_status 1 "$simt" lint -I 'my headers' -DONE=1 --json report.json 'a b.c' c.c
    expect_json report.json '[.findings[].locations[0] | .file, .line, .source] ==
        ["my headers/one.h", 2, "static const vint one = {ONE};"]'
}

test_plain_run_only_warns() {
    require_clang
    write_program least.c 'best = min(best, laneIdx)'
    succeeds "$simt" run --cflags -O0 least.c
    expect_text err 'least.c:6: warning: plain assignment to'
}

test_truncated_scalar_stops_even_a_plain_run() {
    require_clang
    write_program half.c 'PRINTF("ran"); SET(best, 0.5f * laneIdx)'
    expect_status 1 env CC=clang "$simt" run --cflags -O0 half.c
    expect_text err 'half.c:6: error: a floating-point scalar beside integer lanes'
    expect_text err 'to_float(i)'
    expect_exactly out ''
}

test_check_fails_and_reports_both_kinds_of_finding() {
    require_clang
    write_program least.c 'best = min(best, laneIdx)'
    expect_status 1 "$simt" run --check --cflags -O0 least.c
    expect_text err 'least.c:6: error: plain assignment to'

    write_program both.c 'best = __shfl_sync(1, best, 0)'
    expect_status 1 "$simt" run --check --cflags -O0 --json - both.c
    expect_json out '.errors == 2 and [.findings[].kind] == ["unmasked-assignment", "mask-mismatch"]'
}

test_repaired_program_is_clean() {
    require_clang
    write_program least.c 'SET(best, min(best, laneIdx))'
    succeeds "$simt" run --check --cflags -O0 --json - least.c
    expect_json out '.findings == []'
}

test_file_that_does_not_parse_is_not_called_clean() {
    require_clang
    echo 'int main(void) { return missing; }' >broken.c
    expect_status 1 "$simt" lint broken.c
    expect_text err "broken.c:1: error: use of undeclared identifier 'missing'"
    expect_no_text err '0 errors'
}

test_bad_operands() {
    expect_status 2 "$simt" lint
    expect_status 2 "$simt" lint absent.c
    expect_status 2 "$simt" lint kernel.ispc
}

test_says_what_is_missing() {
    echo 'int x;' >empty.c
    expect_status 1 env PATH=/nonexistent CC=/bin/true "$simt" lint empty.c
    expect_text err 'needs Clang'
}

run_tests
