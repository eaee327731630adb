# shellcheck shell=bash
# Sourced by each test of the command, whose path is the script's argument.

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=tests/support/tap.sh
. "$here/../support/tap.sh"

command=$(realpath "$1")
unset CC ISPC "${!SIMT_@}"

simt() {
    "$command" "$@"
}

# refuses MESSAGE ARGUMENT...: a usage error that says MESSAGE, with nothing on standard output.
refuses() {
    local message=$1
    shift
    expect_status 2 simt "$@"
    expect_text err "$message"
    expect_exactly out ''
}

# Standard error has nothing but notes on how this copy of simt was built.
expect_no_complaint() {
    if grep -v '^simt: note:' err; then fail 'there was a complaint'; fi
}

# program FILE BODY writes a C program without kernels.
program() {
    printf '#include <%s.h>\n' signal stdio stdlib unistd >"$1"
    printf 'int main(int argc, char **argv) { %s }\n' "$2" >>"$1"
}
