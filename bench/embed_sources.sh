#!/bin/sh
# embed_sources.sh ROOT PATH...: prints each file as {"PATH", "text"}, for a C array.
set -eu
cd "$1"
shift
for path in "$@"; do
    printf '{"%s",\n' "$path"
    sed -e 's/[\\"?]/\\&/g' -e 's/^/"/' -e 's/$/\\n"/' "$path"
    echo '},'
done
