# shellcheck shell=bash
# Debian's arm64 Criterion cannot be installed beside the native one, so a cross build takes its
# libraries from packages unpacked in a directory of their own.

# Fills the directory $1, and last of all writes Meson's cross.ini there.
make_aarch64_sysroot() {
    local sysroot=$1
    local apt=(private_apt "$sysroot" -o APT::Architecture=arm64 -o APT::Architectures=arm64)
    "${apt[@]}" update
    # Boost's dependencies are C++ headers, which nothing here reads.
    "${apt[@]}" download libboost-context1.74-dev
    "${apt[@]}" install libc6-dev libgcc-12-dev libsimde-dev libsleef-dev libpopt-dev \
        libjansson-dev libpng-dev libcriterion-dev
    unpack_downloads "$sysroot"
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
