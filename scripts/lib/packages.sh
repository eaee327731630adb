# shellcheck shell=bash
# Installs what the scripts need, with apt or Homebrew. Sourced with $root set to the checkout.
#
# A package is written DEBIAN_NAME[,HOMEBREW_NAME[,PROGRAM]]. An empty Homebrew name means that
# macOS needs nothing. A package whose PROGRAM is on PATH counts as installed, however it came.

say() {
    printf 'simt: %s\n' "$*" >&2
}

has() {
    command -v "$1" >/dev/null
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        say "there is no sudo; as root, run: $*"
        return 1
    fi
}

package_manager() {
    if has apt-get; then
        echo apt
    elif has brew; then
        echo brew
    fi
}

# Prints the names of the missing packages as the package manager $1 knows them.
missing_packages() {
    local manager=$1 package debian homebrew program formulae=
    shift
    [ "$manager" = apt ] || formulae=$(brew list --formula -1)
    for package in "$@"; do
        IFS=, read -r debian homebrew program <<<"$package"
        if [ -n "$program" ] && has "$program"; then
            continue
        elif [ "$manager" = apt ]; then
            dpkg-query -W -f '${db:Status-Status}\n' "$debian" 2>/dev/null | grep -qx installed ||
                echo "$debian"
        elif [ -n "$homebrew" ]; then
            grep -qx "$homebrew" <<<"$formulae" || echo "$homebrew"
        fi
    done
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    # One unreachable repository fails the update, but need not stop the installation.
    as_root "${apt[@]}" update || true
    as_root "${apt[@]}" install -y --no-install-recommends "$@"
}

install_packages() {
    local manager name missing=()
    manager=$(package_manager)
    if [ -z "$manager" ]; then
        say "without apt or Homebrew, assuming that you have what Debian calls: ${*%%,*}"
        return
    fi
    while read -r name; do
        missing+=("$name")
    done < <(missing_packages "$manager" "$@")
    [ ${#missing[@]} -gt 0 ] || return 0

    say "installing with $manager: ${missing[*]}"
    # Standard input and output belong to the user's program.
    if [ "$manager" = apt ]; then
        apt_install "${missing[@]}" >&2 </dev/null
    else
        brew install "${missing[@]}" >&2 </dev/null
    fi
}

install_build_packages() {
    local llvm=llvm
    [[ ${CC-} != *clang-[0-9]* ]] || llvm=llvm-${CC##*-}
    install_packages meson,meson,meson ninja-build,ninja,ninja pkg-config,pkgconf,pkg-config \
        clang,,clang "$llvm-dev,llvm" binutils,,objdump libc6-dev \
        libsimde-dev,simde libsleef-dev,sleef libboost-context-dev,boost \
        libpopt-dev,popt libjansson-dev,jansson libpng-dev,libpng
}

install_test_packages() {
    install_packages libcriterion-dev,criterion jq,jq,jq gdb,,gdb
}

# conda_install FOLDER PACKAGE
conda_install() {
    local conda
    for conda in micromamba mamba conda; do
        has "$conda" || continue
        say "fetching $2 from conda-forge with $conda, into ${1#"${root:?}/"}"
        mkdir -p "$(dirname "$1")"
        "$conda" create -q -y -p "$1" --override-channels -c conda-forge "$2" >&2 </dev/null
        return
    done
    say "$2 comes from conda-forge, but micromamba, mamba and conda are all missing"
    return 1
}

fetch_ispc() {
    if [ "$(package_manager)" = brew ]; then
        install_packages ,ispc
    else
        conda_install "${root:?}/.cache/ispc" ispc
    fi
}

has_ispc() {
    has ispc || [ -x "${root:?}/.cache/ispc/bin/ispc" ]
}

# The two compilers that the benchmarks compare with. The rest works without them.
install_peers() {
    has_ispc || fetch_ispc || say "going on without ISPC"
    install_packages pocl-opencl-icd ocl-icd-opencl-dev || say "going on without PoCL"
}
