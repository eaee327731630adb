/* Every implementation of the gallery's problems that this build has. */
#ifndef BENCH_LINEUP_H
#define BENCH_LINEUP_H

#include "gallery.h"

enum { LINEUP_MAX_TARGETS = 8 };

/* Such as "ISPC 1.17.0", or NULL if the build had none. */
extern const char *const lineup_ispc_version;

/* Gives the ISPC targets that were built for an instruction set, its natural width first, and
 * returns how many. */
size_t lineup_ispc_targets(const char *isa, const char *targets[LINEUP_MAX_TARGETS]);

/* Why that is none, and what to do about it. */
const char *lineup_ispc_absence(void);

/* Each of these is NULL where there is none. */
gallery_launcher *lineup_kernel(const char *lesson, const char *isa);
gallery_launcher *lineup_ispc(const char *lesson, const char *target);
gallery_launcher *lineup_opencl(const char *lesson);
/* From bench/native: a plain loop for a lesson, or a probe by its name. */
gallery_launcher *lineup_native(const char *name, const char *isa);
/* The kernels themselves, compiled to emit events. They need the instruction set named here. */
gallery_launcher *lineup_traced(const char *lesson);
extern const char *const lineup_traced_isa;

#endif
