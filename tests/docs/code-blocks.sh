#!/usr/bin/env bash
# Tries the C in README.md and docs/. A block with `int main` is run, and must exit 0. Any other is
# compiled at file scope after <simt/kernel.h>. Its argument is the simt command.
set -euo pipefail

simt=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Writes each block to PAGE-LINE.c.
find "$root" "$root/docs" -maxdepth 1 -name '*.md' -exec awk '
    /^ *```/ && block { close(block); block = ""; next }
    /^ *```c *$/ { block = FILENAME "-" FNR ".c"; sub(".*/", "", block); next }
    block { print >block }' {} +

number=0
for block in *.c; do
    number=$((number + 1))
    if ! grep -q 'int main' "$block"; then
        printf '#include <simt/kernel.h>\n#include "%s"\nint main(void) {}\n' "$block" >whole.c
        set -- --cflags '-fsyntax-only -Werror=implicit-function-declaration' --build-only whole.c
    else
        set -- --cflags -Werror "$block"
    fi
    if "$simt" run "$@" >log 2>&1 </dev/null; then
        echo "ok $number ${block%.c}"
    else
        echo "not ok $number ${block%.c}"
        cat log >&2
    fi
done
echo "1..$number"
