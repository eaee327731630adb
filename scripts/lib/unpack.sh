# shellcheck shell=bash
# Debian packages that must not be installed, unpacked in a directory instead.

# private_apt FOLDER ARGUMENT... is apt-get for a system in FOLDER that has nothing installed.
private_apt() {
    local state=$1/apt
    mkdir -p "$state/lists/partial" "$state/archives/partial"
    touch "$state/status"
    (cd "$state" && apt-get -qq -y --no-install-recommends -o Dir::State::Lists="$state/lists" \
        -o Dir::State::status="$state/status" -o Dir::Cache="$state" -o Debug::NoLocking=true \
        -o APT::Get::Download-Only=true "${@:2}")
}

# Unpacks what private_apt has downloaded into the folder $1.
unpack_downloads() {
    local folder=$1 link
    find "$folder/apt" -name '*.deb' -exec dpkg-deb -x {} "$folder" \;
    rm -r "$folder/apt"
    find "$folder" -lname '/*' | while read -r link; do
        ln -sfn "$folder$(readlink "$link")" "$link"
    done
}
