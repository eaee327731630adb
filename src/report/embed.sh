#!/bin/sh
# Prints a file's bytes and a final 0, to be included as the initialiser of an unsigned char array.
set -eu
test -r "$1"
od -An -v -tu1 "$1" | sed 's/[0-9][0-9]*/&,/g'
echo 0
