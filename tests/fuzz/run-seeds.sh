#!/usr/bin/env bash
# Checks random kernels against their scalar twins, for any range of seeds.
#
#   tests/fuzz/run-seeds.sh BUILD_DIRECTORY FIRST_SEED COUNT [COMPILER_FLAG...]
#
# The flags choose the back end, and default to -march=native. The compiler is the build's, with its
# optimizer plugin unless PLUGIN=no. JOBS is how many batches run at once.
# BUILD_DIRECTORY/tests/fuzz/generate SEED 1 prints the kernel of a seed that fails.
set -euo pipefail

if [ $# -lt 3 ] || ! [[ $2 =~ ^[0-9]+$ && $3 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 BUILD_DIRECTORY FIRST_SEED COUNT [COMPILER_FLAG...]" >&2
    exit 2
fi
build=$(realpath "$1") first=$((10#$2)) count=$3
shift 3
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
batch=25
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

ninja -C "$build" tests/fuzz/generate >&2
meson compile -C "$build" simt:shared_library >&2
plugin=src/optimizer/simt-optimizer.plugin
[ $# -gt 0 ] || set -- -march=native
if [ "${PLUGIN-}" != no ] && grep -q "^build $plugin" "$build/build.ninja"; then
    ninja -C "$build" "$plugin" >&2
    set -- "$@" -fpass-plugin="$build/$plugin"
fi
# pkg-config escapes spaces with backslashes, which `read` undoes.
# shellcheck disable=SC2162
read -a flags < <(PKG_CONFIG_PATH=$build/meson-uninstalled pkg-config --cflags --libs simt)
compiler=$(meson introspect --targets "$build" |
    jq -r '.[] | select(.name == "fuzz_compare") | .target_sources[0].compiler[-1]')
compile() {
    "$compiler" -w -I"$here" "$@" "${flags[@]}" -ffp-contract=off
}

compile -O2 -c "$here/compare.c" -o "$work/compare.o"
compile -O2 -c "$here/twin.c" -o "$work/twin.o"

# try_batch FIRST_SEED COUNT FLAG...
try_batch() {
    local stem=$work/$1
    "$build/tests/fuzz/generate" "$1" "$2" >"$stem.c" &&
        compile -DFUZZ_TWINS -c "$stem.c" -o "$stem.o" &&
        compile -O2 "${@:3}" "$stem.c" "$stem.o" "$work"/{compare,twin}.o -o "$stem" \
            -Wl,-rpath,"$build/src" &&
        "$stem" && rm "$stem" "$stem".[co]
}

# try_share JOB FLAG... takes every batch whose number is JOB, modulo the number of jobs.
try_share() {
    local start left
    for ((start = $1 * batch; start < count; start += jobs * batch)); do
        left=$((count - start))
        try_batch $((first + start)) $((left < batch ? left : batch)) "${@:2}" ||
            echo "FAILED: the batch from seed $((first + start))" | tee -a "$work/failures"
    done
}

for ((job = 0; job < jobs; job++)); do
    try_share "$job" "$@" &
done
wait
if [ -e "$work/failures" ]; then
    cat "$work/failures" >&2
    exit 1
fi
echo "all $count kernels from seed $first match their twins"
