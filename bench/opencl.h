/* Running the OpenCL twins on PoCL. There is one session, with one program loaded at a time. */
#ifndef BENCH_OPENCL_H
#define BENCH_OPENCL_H

#include "gallery.h"

/* Starts PoCL with `threads` threads. Returns NULL, or why it is missing and how to get it. */
const char *opencl_open(int threads);
const char *opencl_version(void);

/* Builds bench/opencl/NAME.cl, after the lesson's arguments.h if there is one, and shares with it
 * the buffers of `problem`, which may be NULL. A failure shows in opencl_finish. */
void opencl_load(const char *name, const gallery_problem *problem);

/* These do nothing if there is nothing to undo. */
void opencl_unload(void);
void opencl_close(void);

/* For the twins. `types` has a letter for each argument: i for an int, and p for the start of one
 * of the problem's buffers. */
void opencl_launch(const char *name, simt_dim grid, simt_dim block, const char *types, ...);
void opencl_clear(void *buffer, size_t bytes);

/* Waits, and returns the first failure since opencl_load. */
simt_status opencl_finish(void);

#endif
