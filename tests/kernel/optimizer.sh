#!/usr/bin/env bash
# The plugin knows the headers' functions by name, so a rename would switch a pass off unnoticed:
# `optimizer.sh PLUGIN COMPILER [FLAG...]`. Each test finds a cost without the plugin, and not with.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

plugin=$(realpath "$1")
compiler=("${@:2}")

# one_row_code BODY [FLAG...] prints the IR of a kernel, for blocks whose width is a multiple of 32.
one_row_code() {
    printf '#include <simt/kernel.h>\nSIMT_KERNEL(k, (int, n), (int *, p)) {
        vint i = blockIdx.x * blockDim.x + threadIdx.x; %s }' "$1" >k.c
    "${compiler[@]}" "${@:2}" -O2 -S -emit-llvm k.c -o - | sed -n '/^define.*@simt_warps_ONE_ROW_k/,/^}/p'
}

# removes PATTERN BODY
removes() {
    one_row_code "$2" >without
    one_row_code "$2" -fpass-plugin="$plugin" >with
    expect_text without "$1"
    expect_text with 'define'
    expect_no_text with "$1"
}

test_an_affine_index_needs_no_scatter() {
    removes simt_store_lanewise 'for (int k = 0; k < n; k++) STORE(p, k * n + i + k, 1);'
}

test_a_barrier_needs_no_fiber() {
    removes simt_abi_barrier 'STORE(p, i, 1); __syncthreads(); atomicAdd(p, i + n, 2);'
}

test_division_is_not_lane_by_lane() {
    removes 'sdiv <' 'STORE(p, i, i / n);'
}

test_a_bounds_check_is_made_in_scalars() {
    one_row_code 'IF (i < n) { STORE(p, i, 1); }' -fpass-plugin="$plugin" >with
    grep -qE '(or|add)( [a-z]+)* i32 %[0-9]+, 31$' with || fail 'nothing computes the last lane'
}

run_tests
