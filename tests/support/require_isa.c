/* Skips a test program that was compiled for an instruction set that this CPU lacks. */
#include "cpu/isa.h"

#include <stdio.h>
#include <unistd.h>

enum { MESON_SKIPPED = 77 };

/* Runs before the program's other constructors, which may already use that instruction set. */
__attribute__((constructor(101))) static void require_isa(void)
{
    if (simt_isa_supported(REQUIRED_ISA))
        return;
    fputs("skipped: this CPU lacks " REQUIRED_ISA "\n", stderr);
    _exit(MESON_SKIPPED);
}
