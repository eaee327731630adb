# Rewrites a gallery kernel so that MUTANT=n in the environment removes its nth barrier or widens
# its nth integer guard by one. Lists the mutants in the file `list`: number, then description.
function add(description) {
    printf "%d %s\n", ++count, description >list
    return "(mutant == " count ")"
}

NR == 1 {
    print "#include <stdlib.h>"
    print "static int mutant;"
    print "__attribute__((constructor)) static void choose_mutant(void)"
    print "{ mutant = atoi(getenv(\"MUTANT\")); }"
    print "#line 1 \"" FILENAME "\""
    printf "" >list
}

/^ *__syncthreads\(\);/ {
    sub(/__syncthreads/, "if (!" add("barrier " ++barriers) ") __syncthreads")
}

/^ *(IF|FOR) \(/ && !/[0-9]f|distance|FAR|value/ {
    rest = $0
    done = ""
    while (match(rest, /[^ (]+( \+ [^ (]+)* (<|>=|>) [^ ),]+/)) {
        guard = substr(rest, RSTART, RLENGTH)
        done = done substr(rest, 1, RSTART - 1)
        rest = substr(rest, RSTART + RLENGTH)
        is_lower_bound = guard ~ / >=? (0|offset)$/
        shift = (is_lower_bound ? "-" : "") add("guard " guard (seen[guard]++ ? " #" seen[guard] : ""))
        sub(/ (<|>=|>) /, "&" shift " + ", guard)
        done = done guard
    }
    $0 = done rest
}

{ print }
