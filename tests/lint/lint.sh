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

test_compile_errors_get_hints() {
    require_clang
    # Each line is a mistake, and then part of its hint.
    cat >table <<'EOF'
IF (i > 0 && i < n) {} @(a) & (b)
IF (i > 0 || n) {} @(a) | (b)
IF (!(i < 2)) {} @(x) == 0
v = v > 1 ? v : 0.0f; @select(condition, a, b)
if (i < n) {} @IF, WHILE or FOR
v = v * i; @convert one side with to_float
v = v / n; @(float)n
v = v * 0.1; @0.1f
(void)(to_double(v) / size); @(double)n
(void)(i * 0.5); @to_double(i) * 0.5
IF (i < size) {} @(int)n
IF (i < (unsigned)n) {} @to_uint
vfloat converted = i; @convert them with to_float
vfloat sum = 0; @splat(0.0f)
int index = i; @needs a lane type
p[i] = 1; @LOAD(p, i)
float *row = p + i; @LOAD(p, offset + i)
__shared__ float a[8][8]; @SHARED(type, name, count)
SHARED(float, b[8], 8); @rows * columns
{ SHARED(float, c, n); } @SHARED_DYNAMIC
atomicAdd(&p[0], v); @atomicAdd(p, i, value)
atomicCAS(&n, 0, 1); @atomicCAS(p, i, compare, value)
FOR (vint j = i; j < n; j += 64) {} @FOR (init, condition, step)
EOF
    {
        echo '#include <simt/kernel.h>'
        echo 'SIMT_KERNEL(wrong, (float *, p), (int, n), (size_t, size)) {'
        echo 'vint i = threadIdx.x; vfloat v = LOAD(p, i);'
        cut -d@ -f1 table
        echo '}'
    } >wrong.c
    expect_status 1 "$simt" run wrong.c
    local line=3 hint
    while IFS=@ read -r _ hint; do
        line=$((line + 1))
        grep "^wrong.c:$line: hint: " err >hints || fail "line $line has no hint"
        expect_text hints "$hint"
    done <table
}

test_other_compile_errors_get_no_hint() {
    require_clang
    write_program typo.c 'SET(best, missing)'
    expect_status 1 "$simt" run typo.c
    expect_text err 'missing'
    expect_no_text err 'hint:'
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
