/* The names of SLEEF's functions for this back end. <sleef.h> declares four thousand, and reading
 * it would slow every compilation, so those that are used are declared where they are used.
 *
 * The "finz" functions give the same bits on every CPU that has a fused multiply-add. */
#ifndef SIMT_ISA_MATH_SLEEF_H
#define SIMT_ISA_MATH_SLEEF_H

#include <simt/isa/math.h>

#if SIMT_REG_LANES == 16
#define SIMT_SLEEF_float_(name, accuracy) Sleef_finz_##name##f16_##accuracy##avx512f
#define SIMT_SLEEF_double_(name, accuracy) Sleef_finz_##name##d8_##accuracy##avx512f
#elif SIMT_REG_LANES == 8
#define SIMT_SLEEF_float_(name, accuracy) Sleef_finz_##name##f8_##accuracy##avx2
#define SIMT_SLEEF_double_(name, accuracy) Sleef_finz_##name##d4_##accuracy##avx2
#elif defined(__aarch64__)
#define SIMT_SLEEF_float_(name, accuracy) Sleef_finz_##name##f4_##accuracy##advsimd
#define SIMT_SLEEF_double_(name, accuracy) Sleef_finz_##name##d2_##accuracy##advsimd
#else
#define SIMT_SLEEF_float_(name, accuracy) Sleef_cinz_##name##f4_##accuracy##sse2
#define SIMT_SLEEF_double_(name, accuracy) Sleef_cinz_##name##d2_##accuracy##sse2
#endif

#endif
