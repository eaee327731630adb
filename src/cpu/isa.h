/* The instruction sets that kernels can be compiled for, and which of them this CPU runs. */
#ifndef SIMT_CPU_ISA_H
#define SIMT_CPU_ISA_H

#include <stdbool.h>

/* This architecture's back ends, best first, then NULL. They are the keys of Meson's `isas`. */
extern const char *const simt_isa_names[];

/* False also for a name that is not in the list. */
bool simt_isa_supported(const char *name);

/* The first supported name, or NULL on a CPU too old for all of them. */
const char *simt_isa_best(void);

#endif
