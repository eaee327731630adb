#!/usr/bin/env bash
# The gallery is clean, and the checker catches each of its mutants: a barrier removed, or a guard
# widened by one. survivors.txt has the exceptions. Usage: mutants.sh SIMT [LESSON...]
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/../cli/common.sh"

here=$(dirname "$(realpath "$0")")
gallery=$here/../../kernels

check_lesson() {
    local lesson=$1 number description
    awk -v list=mutants -f "$here/mutate.awk" "$gallery/$lesson/kernel.c" >kernel.c
    succeeds simt run --check --cflags -O0 -I "$gallery/$lesson" --build-only -o lesson \
        "$gallery"/{alone.c,problem.c,"$lesson/reference.c"} kernel.c
    export SIMT_JSON=report.json
    MUTANT=0 succeeds ./lesson
    expect_json report.json '.findings == []'

    touch survived
    while read -r number description; do
        rm report.json
        MUTANT=$number ./lesson >/dev/null 2>&1 || true
        [ "$(jq .errors report.json)" -gt 0 ] || echo "$lesson: $description" >>survived
    done <mutants
    sed -n "s/^\($lesson: .*\) -- .*/\1/p" "$here/survivors.txt" | diff - survived
}

shift
[ $# -gt 0 ] || set -- "$gallery"/*/kernel.c
for path; do
    lesson=$(basename "${path%/kernel.c}")
    eval "test_$lesson() { check_lesson $lesson; }"
done
run_tests
