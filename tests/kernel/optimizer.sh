#!/usr/bin/env bash
# The plugin knows the headers' functions by name, so a rename would switch a pass off unnoticed:
# `optimizer.sh PLUGIN COMPILER [FLAG...]`. Each test finds a cost without the plugin, and not with.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

plugin=$(realpath "$1")
compiler=("${@:2}")

# all_code BODY [FLAG...] prints the IR of a kernel.
all_code() {
    printf '#include <simt/kernel.h>\nSIMT_KERNEL(k, (int, n), (int *, p)) {
        vint i = blockIdx.x * blockDim.x + threadIdx.x; %s }' "$1" >k.c
    "${compiler[@]}" "${@:2}" -O2 -S -emit-llvm k.c -o -
}

# The part of it for blocks whose width is a multiple of 32.
one_row_code() {
    all_code "$@" | sed -n '/^define.*@simt_warps_ONE_ROW_k/,/^}/p'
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

test_an_index_survives_division() {
    one_row_code 'STORE(p, i, p[0] + i / n);' -fpass-plugin="$plugin" >with
    grep -qE 'udiv( exact)? i32' with || fail 'nothing divides the first lane alone'
}

test_a_constant_stride_needs_no_scatter() {
    removes simt_store_lanewise 'STORE((char *)p, 3 * i, LOAD((char *)p, 2 * i));'
    expect_no_text with simt_load_lanewise
}

test_a_shuffle_by_a_constant_needs_no_permutation_of_the_whole_warp() {
    one_row_code 'STORE(p, i, __shfl_up_sync(~0u, LOAD(p, i), 1));' -fpass-plugin="$plugin" >with
    expect_text with shufflevector
    expect_no_text with blendv
}

test_independent_warps_sweep() {
    removes prefetch 'STORE(p, i, 1);'
    expect_text with 'store volatile'
}

test_warps_take_turns_in_a_strided_loop() {
    one_row_code 'FOR (vint k = i, k < n, k += 256) { STORE(p, k, 1); }' -fpass-plugin="$plugin" >with
    expect_text with simt.slot
}

test_an_index_that_is_stepped_by_set_keeps_its_stride() {
    one_row_code 'WHILE (i < n) { STORE(p, i, 1); SET(i, i + 256); }' -fpass-plugin="$plugin" >with
    expect_text with simt.slot
}

test_a_variable_that_dies_with_its_loop_needs_no_blend() {
    local loop='vfloat x = to_float(i); vint k = splat(0); WHILE (x < (float)n) { SET(x, x * x + 2); SET(k, k + 1); }'
    one_row_code "$loop STORE(p, i, k + to_int(x));" -fpass-plugin="$plugin" >alive
    one_row_code "$loop STORE(p, i, k);" -fpass-plugin="$plugin" >dead
    grep -qE 'select <[0-9]+ x i1> [^,]*, <[0-9]+ x float>' alive || fail 'no blend where one is needed'
    ! grep -qE 'select <[0-9]+ x i1> [^,]*, <[0-9]+ x float>' dead || fail 'a needless blend'
}

test_rows_of_eight_need_no_gather() {
    local body='i += threadIdx.y * n; STORE(p, i, LOAD(p, i + 1) * LOAD(p, threadIdx.y * n));'
    all_code "$body" -fpass-plugin="$plugin" | sed -n '/^define.*@simt_warps_FOUR_ROWS_k/,/^}/p' >with
    expect_text with 'define'
    expect_no_text with gather
    expect_no_text with lanewise
    all_code "$body" >without
    expect_no_text without FOUR_ROWS
}

test_a_kernel_without_rows_is_not_compiled_for_them() {
    all_code 'STORE(p, i, 1);' -fpass-plugin="$plugin" >with
    expect_text with ONE_ROW
    expect_no_text with _ROWS
}

test_a_mirrored_index_is_not_loaded_lane_by_lane() {
    one_row_code 'STORE(p, i, LOAD(p, n - i));' -fpass-plugin="$plugin" >with
    expect_text with shufflevector
    expect_no_text with gather
    ! grep -qE 'insertelement.* i(32|64) [1-7]$' with || fail 'a lane is inserted'
}

test_a_sorting_network_is_unrolled() {
    removes '= phi i32 [ 1,' 'SHARED(int, s, 256); vint v = LOAD(p, i), t = threadIdx.x;
        for (int run = 1; run < 256; run *= 2) for (int d = run; d > 0; d /= 2) {
            STORE(s, t, v); __syncthreads(); v = min(v, LOAD(s, t ^ d)) + 1; __syncthreads(); }
        STORE(p, i, v);'
}

test_values_that_follow_one_another_share_a_slot() {
    local step='v += LOAD(p, i); __syncthreads();' slot
    all_code "vint v = i; $step $step $step STORE(p, i, v);" -fpass-plugin="$plugin" >all
    slot=$(sed -n '/^define.*@simt_warps_ONE_ROW_k/,/^}/s/.*alloca \(%simt.slot[.0-9]*\),.*/\1/p' all)
    [ "$(grep "^$slot = " all | grep -oE '<[0-9]+' | tr -d '<' | awk '{ n += $1 } END { print n }')" = 32 ] ||
        fail 'the slot holds other than the 32 lanes of v'
}

test_an_address_from_a_long_hash_compiles() {
    one_row_code 'unsigned x = blockIdx.x, y = blockIdx.y;
        for (int round = 0; round < 32; round++) { x += n * y; y += (n + 2) * x; }
        STORE(p, i, LOAD(p, (int)(x & 255) * 32 + threadIdx.x));' -fpass-plugin="$plugin" >with
    expect_text with 'define'
}

run_tests
