# shellcheck shell=bash
# shellcheck source=tests/cli/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../cli/common.sh"

# Skips the test unless this build and this machine have the peer.
need_peer() {
    succeeds simt bench saxpy --small --seconds 0 --against "$1" --json -
    jq -e ".missing | has(\"$1\") | not" out >/dev/null || skip "$(jq -r ".missing.$1" out)"
}

# expect_png FILE WIDTH HEIGHT, of less than 256 each.
expect_png() {
    local header
    header=$(od -An -tu1 -N24 "$1" | xargs)
    [[ $header == "137 80 78 71 "*" 0 0 0 $2 0 0 0 $3" ]] || fail "$1 begins $header"
}
