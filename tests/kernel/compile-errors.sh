#!/usr/bin/env bash
# Mistakes that must not compile: `compile-errors.sh COMPILER [FLAG...]`. Each is a line of a
# program that compiles without it, and must fail for the stated reason.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

compiler=("$@")

# compile KERNEL_BODY HOST_BODY
compile() {
    cat >program.c <<END
#include <simt/kernel.h>
SIMT_KERNEL(scale, (int, n), (const float *, in), (float *, out))
{
    vint i = threadIdx.x;
    $1
}
void host(int n, const float *in, float *out, int *integers)
{
    $2
}
END
    LC_ALL=C "${compiler[@]}" -fsyntax-only program.c
}

# refused PATTERN KERNEL_BODY HOST_BODY
refused() {
    expect_status 1 compile "$2" "${3-}"
    grep -qE "error.*($1)" err || fail "no error matches: $1"
}

nested() {
    local level text=''
    for ((level = 0; level < $1; level++)); do
        text="IF (i > $level) { $text }"
    done
    echo "$text"
}

test_the_repaired_program_compiles() {
    succeeds compile "SHARED(char, a, 49000); SHARED(char, b, 152); $(nested 16)
        WHILE (i < n) { STORE(out, i, LOAD(in, i)); atomicAdd(out, i, 1); BREAK; }" \
        'SIMT_LAUNCH(scale, (1, 32), n, in, out);'
}

test_launch_argument_types() {
    refused 'incompatible.pointer' '' 'SIMT_LAUNCH(scale, (1, 32), n, in, integers);'
    refused 'int-conversion' '' 'SIMT_LAUNCH(scale, (1, 32), out, in, out);'
    refused 'discard' '' 'SIMT_LAUNCH(scale, (1, 32), n, in, in);'
}

test_launch_argument_count() {
    refused 'too few arguments' '' 'SIMT_LAUNCH(scale, (1, 32), n, in);'
    refused 'too many arguments' '' 'SIMT_LAUNCH(scale, (1, 32), n, in, out, out);'
}

test_nesting_too_deep() {
    refused 'SIMT_MAX_DEPTH' "$(nested 17)"
}

test_too_much_static_shared_memory() {
    refused '49152' 'SHARED(float, a, 12289);'
    refused '49152' 'SHARED(char, a, 49000); SHARED(char, b, 153);'
}

test_writing_through_const() {
    refused 'pointer to const' 'STORE(in, i, 0);'
    refused 'pointer to const' 'atomicAdd(in, i, 1);'
}

test_leaving_no_loop() {
    refused 'inside a WHILE or FOR' 'IF (i < n) { BREAK; }'
    refused 'inside a WHILE or FOR' 'for (;;) { CONTINUE; }'
}

run_tests
