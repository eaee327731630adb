/* The kernel language, and with it the host API. Each header below documents its part.
 *
 * A kernel is a C function that runs one warp: 32 threads in the lanes of vector types. Words in
 * capitals obey the execution mask; C's own `=`, `if` and `return` know nothing of it. */
#ifndef SIMT_KERNEL_H
#define SIMT_KERNEL_H

#include <simt/simt.h>

#include <simt/kernel/arithmetic.h>
#include <simt/kernel/atomic.h>
#include <simt/kernel/barrier.h>
#include <simt/kernel/bits.h>
#include <simt/kernel/control.h>
#include <simt/kernel/convert.h>
#include <simt/kernel/debug.h>
#include <simt/kernel/define.h>
#include <simt/kernel/frame.h>
#include <simt/kernel/load.h>
#include <simt/kernel/local.h>
#include <simt/kernel/math.h>
#include <simt/kernel/shared.h>
#include <simt/kernel/shuffle.h>
#include <simt/kernel/store.h>
#include <simt/kernel/types.h>
#include <simt/kernel/vote.h>

#endif
