# shellcheck shell=bash
# Debian's arm64 Criterion cannot be installed beside the native one, so a cross build takes its
# libraries from packages unpacked in a directory of their own.

download_aarch64_packages() {
    local state=$1
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State::Lists="$state/lists" -o Dir::State::status="$state/status"
        -o Dir::Cache="$state" -o Debug::NoLocking=true)
    mkdir -p "$state/lists/partial" "$state/archives/partial"
    touch "$state/status"
    "${apt[@]}" update
    # Boost's dependencies are C++ headers, which nothing here reads.
    (cd "$state" && "${apt[@]}" download libboost-context1.74-dev)
    "${apt[@]}" install -y --download-only --no-install-recommends libc6-dev libgcc-12-dev \
        libsimde-dev libsleef-dev libpopt-dev libjansson-dev libpng-dev libcriterion-dev
}

# Fills the directory $1, and last of all writes Meson's cross.ini there.
make_aarch64_sysroot() {
    local sysroot=$1 link
    download_aarch64_packages "$sysroot/apt"
    find "$sysroot/apt" -name '*.deb' -exec dpkg-deb -x {} "$sysroot" \;
    rm -r "$sysroot/apt"
    find "$sysroot" -lname '/*' | while read -r link; do
        ln -sfn "$sysroot$(readlink "$link")" "$link"
    done
    cat >"$sysroot/cross.ini" <<END
[binaries]
c = ['ccache', 'clang', '--target=aarch64-linux-gnu', '--sysroot=$sysroot']
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'
exe_wrapper = ['qemu-aarch64', '-L', '$sysroot']

[properties]
sys_root = '$sysroot'
pkg_config_libdir = '$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig'

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
}
