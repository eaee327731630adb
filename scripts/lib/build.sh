# shellcheck shell=bash
# Keeps a Meson build directory up to date. Sourced after packages.sh.

# Each compiler has its own directory, as Meson cannot change a directory's compiler.
compiler=${CC:-clang}
build=${SIMT_BUILD_DIR:-${root:?}/build-${compiler##*[/ ]}}

# Unlike Apple's Clang, Homebrew's has libclang and can load the optimizer plugin.
if [ "$(package_manager)" = brew ]; then
    PATH=$(brew --prefix)/opt/llvm/bin:$PATH
    # Meson's search for Boost and SIMDe does not see the project's own flags.
    CPATH=$(brew --prefix)/include${CPATH:+:$CPATH}
    LIBRARY_PATH=$(brew --prefix)/lib${LIBRARY_PATH:+:$LIBRARY_PATH}
    export CPATH LIBRARY_PATH
fi

# What Meson looks for only when it configures.
optional_dependencies() {
    local package
    if has_ispc; then echo ispc; fi
    for package in OpenCL criterion; do
        if pkg-config --exists "$package"; then echo "$package"; fi
    done
}

configure() {
    local found again=
    found=$(optional_dependencies)
    if [ -f "$build/build.ninja" ]; then
        [ "$found" != "$(cat "$build/optional-dependencies" 2>/dev/null)" ] || return 0
        again=--reconfigure
    fi
    say "configuring ${build#"${root:?}/"} with $compiler"
    mkdir -p "$build"
    if ! CC=$compiler meson setup $again "$build" "$root" >"$build/setup.log" 2>&1; then
        cat "$build/setup.log" >&2
        return 1
    fi
    grep WARNING "$build/setup.log" >&2 || true
    echo "$found" >"$build/optional-dependencies"
}

# Builds the targets, silently if they are up to date.
build_targets() {
    case $(ninja -C "$build" -n "$@" 2>&1) in
    *'no work to do'*) ;;
    *) ninja -C "$build" "$@" >&2 </dev/null ;;
    esac
}
