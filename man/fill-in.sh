#!/bin/sh
# Prints the template $1 with the line @COMMANDS@ replaced by what the command $2 says in --help.
set -eu

# Its lines are the usage, prose, headings, options, and the indented rest of an option's text.
help_as_roff() {
    sed 's/\\/\\e/g; s/-/\\-/g' | awk '
        /^Usage: / { print ".SS simt " $3; print ".B " substr($0, 8); print ".PP"; next }
        /^$/ || /\\-\\-help/ { next }
        /^ +\\-/ {
            sub(/^ +/, "")
            print ".TP\n.B " substr($0, 1, match($0, /  +/) - 1)
            print "\\&" substr($0, RSTART + RLENGTH)
            next
        }
        /^[A-Z].*:$/ { print ".PP\n.I " $0; next }
        { sub(/^ +/, ""); print "\\&" $0 }'
}

sed '/^@COMMANDS@$/,$d' "$1"
commands=$("$2" --help)
for name in $(echo "$commands" | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
    "$2" "$name" --help </dev/null | help_as_roff
done
sed '1,/^@COMMANDS@$/d' "$1"
