#!/usr/bin/env bash
# Makes a release archive of the last commit, installs from it, deletes the sources, and uses what
# is left in every documented way. It builds the project again, so it is not among Meson's tests.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
root=$(realpath "$here/../..")
# shellcheck source=tests/support/tap.sh
. "$root/tests/support/tap.sh"

work=$(realpath "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
prefix=$work/prefix
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
export PATH=$prefix/bin:$root/.cache/ispc/bin:$PATH

install_from_archive() {
    git clone -q "$root" "$work/clone"
    meson setup "$work/clone/build" "$work/clone"
    meson dist -C "$work/clone/build" --no-tests --formats gztar
    mkdir "$work/source"
    tar -xzf "$work"/clone/build/meson-dist/*.tar.gz -C "$work/source" --strip-components 1
    meson setup "$work/source/build" "$work/source" --prefix "$prefix" --libdir lib \
        -Dtests=disabled -Dispc=disabled -Dwerror=true
    meson install -C "$work/source/build"
    rm -rf "$work/clone" "$work/source"
}

# The command prints the consumer's answer, worked out by this CPU's best back end.
expect_answer() {
    succeeds "$@"
    expect_exactly out "3969 on $(simt info --json - | jq -r .isa)"
}

# compile COMPILER [ARGUMENT...] builds the consumer as a makefile would.
compile() {
    local flags
    read -ra flags <<<"$(pkg-config --cflags --libs simt)"
    succeeds "$1" -O2 "$here/consumer/main.c" "${flags[@]}" "${@:2}" -o consumer
}

test_run_check_and_profile() {
    expect_answer simt run "$here/consumer/main.c"
    expect_answer simt run --check "$here/consumer/main.c"
    expect_answer simt run --profile --html page.html "$here/consumer/main.c"
    expect_text page.html reverse_powers
    expect_status 1 simt run --check -DRACY "$root/tests/cli/programs/reverse.c"
    expect_text err race
}

test_ispc_twin() {
    command -v ispc >/dev/null || skip 'no ISPC'
    succeeds simt run "$root"/examples/compare/*.{c,ispc}
}

test_bench() {
    succeeds simt bench saxpy --json -
    expect_json out '.version == 1'
    succeeds simt bench --profile transpose
    expect_text out transpose
}

test_moved_prefix_and_linked_command() {
    cp -R "$prefix" 'my, prefix'
    ln -s 'my, prefix/bin/simt' linked
    expect_answer ./linked run --verbose "$here/consumer/main.c"
    expect_text err 'my, prefix/include'
    expect_no_text err "$prefix"
}

test_pkg_config_with_either_compiler() {
    for compiler in clang gcc; do
        compile "$compiler" -Wall -Wextra -Werror
        expect_answer ./consumer
    done
}

test_optimizer_in_a_users_own_build() {
    compile clang "$(pkg-config --variable=optimizer_cflags simt)"
    expect_answer ./consumer
}

test_tools_in_a_users_own_build() {
    compile clang -DSIMT_PROFILE
    SIMT_JSON=profile.json expect_answer ./consumer
    expect_json profile.json '.launches[0].kernel == "reverse_powers"'
}

test_meson() {
    succeeds meson setup build "$here/consumer"
    succeeds ninja -C build
    expect_answer build/consumer
}

test_static_library() {
    cp -R "$here/consumer" source
    sed "s/'simt'/&, static: true/" "$here/consumer/meson.build" >source/meson.build
    succeeds meson setup build source
    succeeds ninja -C build
    expect_answer build/consumer
    nm build/consumer >symbols
    grep -Eq ' T _?simt_synchronize' symbols
}

test_meson_subproject_from_git() {
    cp -R "$here/consumer" source
    mkdir source/subprojects
    printf '%s\n' '[wrap-git]' "url = file://$root" "revision = $(git -C "$root" rev-parse HEAD)" \
        '[provide]' 'dependency_names = simt' >source/subprojects/simt.wrap
    PKG_CONFIG_PATH='' succeeds meson setup build source
    expect_text out 'Executing subproject simt'
    succeeds ninja -C build
    expect_answer build/consumer
}

test_cmake() {
    succeeds cmake -S "$here/consumer" -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=clang
    succeeds cmake --build build
    expect_answer build/consumer
}

test_libraries_export_only_their_own_names() {
    [ "$(uname)" = Linux ] || skip 'the options are for GNU binutils'
    objdump -p "$prefix/lib/libsimt.so" | grep -E 'SONAME +libsimt\.so\.[0-9]+$'
    nm -Dj --defined-only "$prefix/lib/libsimt.so" >shared
    nm -gj --defined-only "$prefix/lib/libsimt.a" >static
    for library in shared static; do
        expect_text "$library" simt_synchronize
        if grep -Ev '^(simt_|$)' "$library"; then fail "the $library library exports those"; fi
    done
    grep -rhow 'simt_[a-z0-9_]*' "$prefix/include" >declared
    # The simt_abi_ names are for compiled code, such as libsimt-ispc's, and not for programs.
    if grep -v '^simt_abi_' shared | grep -vxFf declared; then
        fail 'no public header declares those'
    fi
}

test_each_public_header_compiles_alone() {
    local flags
    read -ra flags <<<"$(pkg-config --cflags simt)"
    for header in "$prefix"/include/simt/*.h; do
        echo "#include <simt/${header##*/}>" >alone.c
        for compiler in clang gcc; do
            succeeds "$compiler" "${flags[@]}" -Wall -Wextra -Werror -fsyntax-only alone.c
        done
    done
}

test_host_side_in_cxx() {
    cat >host.cpp <<'END'
#include <simt/simt.h>
SIMT_DECLARE_KERNEL(count, (int *, total));
int main()
{
    int total = 0;
    return SIMT_LAUNCH(count, (SIMT_DIM(2, 3), 7), &total) || simt_synchronize() || total != 42;
}
END
    echo '#include <simt/kernel.h>
          SIMT_KERNEL(count, (int *, total)) { atomicAdd(total, 0, 1); }' >kernel.c
    local flags libraries
    read -ra flags <<<"$(pkg-config --cflags simt)"
    read -ra libraries <<<"$(pkg-config --libs simt)"
    succeeds clang -O2 "${flags[@]}" -c kernel.c
    for compiler in clang++ g++; do
        succeeds "$compiler" -std=gnu++11 -Wall -Wextra -Werror "${flags[@]}" host.cpp kernel.o \
            "${libraries[@]}" -o host
        succeeds ./host
    done
}

test_man_page() {
    succeeds man -M "$prefix/share/man" -w simt
}

install_from_archive >"$work/log" 2>&1 &
wait $! || { cat "$work/log" && exit 1; }
set +e
(run_tests)
