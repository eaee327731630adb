/* CUDA's floating-point intrinsics. Each takes lanes or scalars; scalars alone give a scalar. */
#ifndef SIMT_KERNEL_MATH_INTRINSICS_H
#define SIMT_KERNEL_MATH_INTRINSICS_H

#include <simt/kernel/math/dispatch.h>
#include <simt/kernel/math/power.h>
#include <simt/kernel/math/sigmoid.h>
#include <simt/kernel/math/trigonometric.h>

/* Faster and less accurate, where that gains anything on a CPU. */
#define __expf(x) SIMT_OWN_FLOAT_(fast_exp, x)
#define __exp10f(x) SIMT_OWN_FLOAT_(exp10, x)
#define __logf(x) SIMT_OWN_FLOAT_(fast_log, x)
#define __log2f(x) SIMT_OWN_FLOAT_(fast_log2, x)
#define __log10f(x) SIMT_OWN_FLOAT_(fast_log10, x)
#define __powf(x, y) SIMT_OWN_FLOAT_(fast_pow, x, y)
#define __sinf(x) SIMT_OWN_FLOAT_(fast_sin, x)
#define __cosf(x) SIMT_OWN_FLOAT_(fast_cos, x)
#define __tanf(x) SIMT_OWN_FLOAT_(fast_tan, x)
#define __tanhf(x) SIMT_OWN_FLOAT_(tanh, x)
#define __fdividef(x, y) SIMT_OWN_FLOAT_(fast_divide, x, y)
#define __sincosf(x, sine, cosine) SIMT_BOTH_(__sinf, __cosf, x, sine, cosine)

/* x clamped to [0, 1], and 0 for a NaN. */
#define __saturatef(x) SIMT_OWN_FLOAT_(saturate, x)

/* One operation, rounded to nearest and never fused with another. */
#define __fadd_rn(x, y) SIMT_OWN_FLOAT_(add, x, y)
#define __fsub_rn(x, y) SIMT_OWN_FLOAT_(subtract, x, y)
#define __fmul_rn(x, y) SIMT_OWN_FLOAT_(multiply, x, y)
#define __fdiv_rn(x, y) SIMT_OWN_FLOAT_(quotient, x, y)
#define __frcp_rn(x) SIMT_OWN_FLOAT_(reciprocal, x)
#define __fsqrt_rn(x) SIMT_OWN_FLOAT_(sqrt, x)
#define __fmaf_rn(x, y, z) SIMT_OWN_FLOAT_(fma, x, y, z)
#define __dadd_rn(x, y) SIMT_OWN_DOUBLE_(add, x, y)
#define __dsub_rn(x, y) SIMT_OWN_DOUBLE_(subtract, x, y)
#define __dmul_rn(x, y) SIMT_OWN_DOUBLE_(multiply, x, y)
#define __ddiv_rn(x, y) SIMT_OWN_DOUBLE_(quotient, x, y)
#define __drcp_rn(x) SIMT_OWN_DOUBLE_(reciprocal, x)
#define __dsqrt_rn(x) SIMT_OWN_DOUBLE_(sqrt, x)
#define __fma_rn(x, y, z) SIMT_OWN_DOUBLE_(fma, x, y, z)

/* To an integer: to nearest even, toward zero, up or down. They saturate as to_int does. */
#define __float2int_rn(x) SIMT_ROUND_TO_(int, rint, float, x)
#define __float2int_rz(x) SIMT_ROUND_TO_(int, same, float, x)
#define __float2int_ru(x) SIMT_ROUND_TO_(int, ceil, float, x)
#define __float2int_rd(x) SIMT_ROUND_TO_(int, floor, float, x)
#define __float2uint_rn(x) SIMT_ROUND_TO_(uint, rint, float, x)
#define __float2uint_rz(x) SIMT_ROUND_TO_(uint, same, float, x)
#define __float2uint_ru(x) SIMT_ROUND_TO_(uint, ceil, float, x)
#define __float2uint_rd(x) SIMT_ROUND_TO_(uint, floor, float, x)
#define __float2ll_rn(x) SIMT_ROUND_TO_(long, rint, float, x)
#define __float2ll_rz(x) SIMT_ROUND_TO_(long, same, float, x)
#define __float2ll_ru(x) SIMT_ROUND_TO_(long, ceil, float, x)
#define __float2ll_rd(x) SIMT_ROUND_TO_(long, floor, float, x)
#define __float2ull_rn(x) SIMT_ROUND_TO_(ulong, rint, float, x)
#define __float2ull_rz(x) SIMT_ROUND_TO_(ulong, same, float, x)
#define __float2ull_ru(x) SIMT_ROUND_TO_(ulong, ceil, float, x)
#define __float2ull_rd(x) SIMT_ROUND_TO_(ulong, floor, float, x)
#define __double2int_rn(x) SIMT_ROUND_TO_(int, rint, double, x)
#define __double2int_rz(x) SIMT_ROUND_TO_(int, same, double, x)
#define __double2int_ru(x) SIMT_ROUND_TO_(int, ceil, double, x)
#define __double2int_rd(x) SIMT_ROUND_TO_(int, floor, double, x)
#define __double2uint_rn(x) SIMT_ROUND_TO_(uint, rint, double, x)
#define __double2uint_rz(x) SIMT_ROUND_TO_(uint, same, double, x)
#define __double2uint_ru(x) SIMT_ROUND_TO_(uint, ceil, double, x)
#define __double2uint_rd(x) SIMT_ROUND_TO_(uint, floor, double, x)
#define __double2ll_rn(x) SIMT_ROUND_TO_(long, rint, double, x)
#define __double2ll_rz(x) SIMT_ROUND_TO_(long, same, double, x)
#define __double2ll_ru(x) SIMT_ROUND_TO_(long, ceil, double, x)
#define __double2ll_rd(x) SIMT_ROUND_TO_(long, floor, double, x)
#define __double2ull_rn(x) SIMT_ROUND_TO_(ulong, rint, double, x)
#define __double2ull_rz(x) SIMT_ROUND_TO_(ulong, same, double, x)
#define __double2ull_ru(x) SIMT_ROUND_TO_(ulong, ceil, double, x)
#define __double2ull_rd(x) SIMT_ROUND_TO_(ulong, floor, double, x)

/* To a real, rounded to nearest. */
#define __int2float_rn(x) SIMT_UNARY_(simt_float_from_int, int, x)
#define __uint2float_rn(x) SIMT_UNARY_(simt_float_from_uint, uint, x)
#define __ll2float_rn(x) SIMT_UNARY_(simt_float_from_long, long, x)
#define __ull2float_rn(x) SIMT_UNARY_(simt_float_from_ulong, ulong, x)
#define __double2float_rn(x) SIMT_UNARY_(simt_float_from_double, double, x)
#define __int2double_rn(x) SIMT_UNARY_(simt_double_from_int, int, x)
#define __uint2double_rn(x) SIMT_UNARY_(simt_double_from_uint, uint, x)
#define __ll2double_rn(x) SIMT_UNARY_(simt_double_from_long, long, x)
#define __ull2double_rn(x) SIMT_UNARY_(simt_double_from_ulong, ulong, x)

#endif
