#!/usr/bin/env bash
# `simt run`: files, flags, statuses and signals.
# shellcheck source=tests/cli/common.sh
. "$(dirname "$0")/common.sh"

test_arguments_input_and_status_pass_through() {
    program echo.c 'for (int i = 1; i < argc; i++) printf("[%s]", argv[i]); return getchar();'
    expect_status 65 simt run echo.c -- --help 'a b' '' -- '*' <<<A
    expect_exactly out '[--help][a b][][--][*]'
    expect_no_complaint
}

test_awkward_paths_stay_paths() {
    mkdir 'a b' 'tmp, too'
    local name
    # shellcheck disable=SC2016 # No shell may expand it.
    for name in 'a b/$(touch x); "é".c' @options.c; do
        program "./$name" 'puts("ran");'
        TMPDIR='tmp, too' succeeds simt run "$name"
        expect_exactly out ran
    done
    [ ! -e x ]
}

test_windows_text_compiles() {
    printf '\xef\xbb\xbf#define STATUS \\\r\n 7\r\nint main(void) { return STATUS; }\r\n' >dos.c
    expect_status 7 simt run dos.c
}

test_compiler_flags_objects_and_libraries() {
    mkdir 'my headers' lib
    echo 'int one(void), two(void);' >'my headers/numbers.h'
    echo 'int one(void) { return 1; }' >one.c
    echo 'int two(void) { return 2; }' >two.c
    cc -fPIC -c one.c two.c
    ar rc lib/libtwo.a two.o
    program main.c 'printf("%d %d %d %s", one(), two(), THREE, FOUR);'
    succeeds simt run main.c one.o -I 'my headers' -DTHREE=3 -Llib -ltwo \
        --cflags "-include numbers.h '-DFOUR=\"4 4\"'"
    expect_exactly out '1 2 3 4 4'
}

test_compile_error_is_shown_and_nothing_runs() {
    program broken.c 'puts("ran"); return nonsense;'
    expect_status 1 simt run broken.c
    expect_text err 'broken.c:5'
    expect_exactly out ''
}

test_kept_executable_runs_alone() {
    program main.c 'puts("ran");'
    succeeds simt run main.c -o kept
    expect_exactly out ran
    succeeds simt run main.c -o built --build-only
    expect_exactly out ''
    succeeds ./built
    expect_exactly out ran
}

test_cc_is_honoured_and_gcc_says_what_it_costs() {
    program main.c 'puts(__VERSION__);'
    [[ $(gcc --version) == *'Free Software'* ]] || skip 'no GCC'
    CC='env gcc' succeeds simt run main.c
    expect_no_text out Clang
    expect_text err 'is not Clang'
}

test_clang_is_preferred() {
    command -v clang >/dev/null || skip 'no Clang'
    program main.c 'return !__clang__;'
    succeeds simt run main.c
}

test_optimizer_goes_only_to_its_own_compiler() {
    [ "$(simt info --json - | jq .optimizer)" = true ] || skip 'no optimizer'
    program main.c ''
    succeeds simt run --verbose main.c
    expect_text err -fpass-plugin
    expect_no_text err note:
    succeeds simt run --verbose --no-optimizer main.c
    expect_no_text err -fpass-plugin
    cat >other-clang <<'END'
#!/bin/sh
[ "$1" != --version ] || exec echo clang version 99
exec cc -x c main.c -o kept
END
    chmod +x other-clang
    CC=./other-clang succeeds simt run --verbose main.c -o kept
    expect_no_text err -fpass-plugin
    expect_text err 'it fits only'
}

test_missing_compiler_is_named() {
    program main.c ''
    CC=no-such-cc expect_status 1 simt run main.c
    expect_text err no-such-cc
}

test_bad_command_lines() {
    program main.c 'puts("ran");'
    mkdir folder.c
    refuses 'name a file' run
    refuses "cannot read 'absent.c'" run absent.c
    refuses 'Is a directory' run folder.c
    refuses 'go after --' run main.c 1024
    refuses 'CUDA C++' run kernel.cu
    refuses "not 'mmx'" run --isa mmx main.c
    refuses "from 1 to 1024, not '0'" run --workers 0 main.c
    refuses "not '2x'" run --workers 2x main.c
    refuses fastest run --schedule fastest main.c
    refuses 'not both' run --check --profile main.c
    refuses 'add --check or --profile' run --json - main.c
    refuses 'add --profile' run --html page.html main.c
    refuses "both go to 'report'" run --profile --json report --html report main.c
    refuses 'needs a file' run --profile --html - main.c
    refuses "cannot write 'absent/page.html'" run --profile --html absent/page.html main.c
    refuses 'Voodoo' run --profile --gpu Voodoo main.c
    refuses '--cflags' run --cflags "unfinished\\" main.c
}

test_instruction_set_that_the_cpu_lacks() {
    program main.c ''
    succeeds simt info --json -
    [ "$(jq -r .isa out)" = avx2 ] || skip 'this CPU has its best back end'
    refuses 'this CPU lacks avx512' run --isa avx512 main.c
}

test_forgotten_value_does_not_cost_a_source_file() {
    program main.c ''
    cp main.c other.c
    refuses "will not write over 'main.c'" run --check --json main.c other.c
    refuses "will not write over 'main.c'" run -o main.c other.c
    cmp main.c other.c
}

test_crash_is_explained() {
    program crash.c 'raise(SIGSEGV);'
    ulimit -c 0
    expect_status 139 simt run crash.c
    expect_text err '--check'
}

test_nothing_is_left_behind() {
    mkdir tmp
    program good.c ''
    program bad.c 'nonsense'
    TMPDIR=tmp succeeds simt run good.c
    TMPDIR=tmp expect_status 1 simt run bad.c
    rmdir tmp
    [ "$(echo *)" = 'bad.c err good.c out' ]
}

# interrupt SIGNAL STATUS ARGUMENT... signals simt once its child has written its ID to `started`.
interrupt() {
    local signal=$1 expected=$2 actual=0
    shift 2
    mkdir tmp
    mkfifo started
    set -m # Without job control, a background command ignores SIGINT.
    TMPDIR=tmp "$command" run "$@" &
    set +m
    read -r child <started
    kill "-$signal" $!
    wait $! || actual=$?
    [ "$actual" -eq "$expected" ] || fail "exited with $actual after SIG$signal"
    if kill -0 "$child" 2>/dev/null; then fail 'the child lives on'; fi
    rmdir tmp
    rm started
}

announce='FILE *f = fopen("started", "w"); fprintf(f, "%d\n", getpid()); fclose(f); sleep(200);'

test_signals_end_the_program_and_clean_up() {
    program sleeper.c "$announce"
    interrupt INT 130 sleeper.c
    interrupt TERM 143 sleeper.c
}

test_program_may_handle_the_interrupt() {
    program handler.c "signal(SIGINT, _exit); $announce"
    interrupt INT 2 handler.c
}

test_interrupt_while_compiling() {
    program main.c ''
    cat >slow-cc <<'END'
#!/bin/sh
[ "$1" != --version ] || exec echo clang
echo $$ >started
exec sleep 200
END
    chmod +x slow-cc
    CC=./slow-cc interrupt INT 130 main.c
}

run_tests
