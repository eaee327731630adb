/* Writes random expressions to standard output. */
#ifndef FUZZ_EXPRESSION_H
#define FUZZ_EXPRESSION_H

#include <stdbool.h>
#include <stdint.h>

/* What the code being written may refer to. Besides these there is always `vfloat real`. */
typedef struct scope {
    uint64_t *random;
    int variables;     /* The vuints v0, v1 and so on. */
    unsigned counters; /* A bit for each of them that bounds a loop, and so is never assigned. */
    bool tile_ready;   /* Any cell of the shared tile may be read. */
} scope;

/* Prints `text` with something random in the place of each of these:
 *
 *     $u  vuint        $U  vuint or unsigned    $s  unsigned, uniform over the grid
 *     $f  vfloat       $F  vfloat or float      $k  small int constant
 *     $c  comparison   $C  any condition        $i  index into the input
 *     $v  variable     $w  variable to assign   $o  output region and this thread's index in it
 *     $n  the newest variable                   $t  index into the shared tile
 *     $X  vint made of thread indices, for WIDE   $y  small int, or threadIdx.z */
void expand(const scope *names, const char *text);

#endif
