/* Floating-point instructions that C has no operator for, on one register of floats (simt_freg) or
 * of doubles (simt_dreg):
 *
 *   simt_freg_sqrt, _floor, _ceil, _trunc, _rint, _fma, and the same for simt_dreg    exact
 *   simt_freg_rsqrt_estimate     good to SIMT_ISA_RSQRT_BITS; differs from one CPU to the next
 *   simt_ureg_max                the larger, as unsigned
 *   SIMT_HIDE_(variable)         keeps the compiler from fusing what made it with what uses it
 *
 * SIMT_ISA_FUSES tells whether fma is an instruction. */
#ifndef SIMT_ISA_MATH_H
#define SIMT_ISA_MATH_H

#include <simt/isa/isa.h>

typedef unsigned simt_ureg __attribute__((vector_size(sizeof(simt_freg))));
typedef double simt_dreg __attribute__((vector_size(sizeof(simt_freg))));

#ifdef __aarch64__
#include <simt/isa/math_neon.h>
#else
#include <simt/isa/math_x86.h>
#endif

/* a * b + c, fused if that is free. */
SIMT_INLINE_ simt_freg simt_freg_mad(simt_freg a, simt_freg b, simt_freg c)
{
    return SIMT_ISA_FUSES ? simt_freg_fma(a, b, c) : a * b + c;
}

/* a * b + c where the two nearly cancel, so that the product must not be rounded. */
SIMT_INLINE_ simt_freg simt_freg_residual(simt_freg a, simt_freg b, simt_freg c)
{
#if SIMT_ISA_FUSES
    return simt_freg_fma(a, b, c);
#else
    typedef double wide __attribute__((vector_size(2 * sizeof(simt_freg))));
    wide product = __builtin_convertvector(a, wide) * __builtin_convertvector(b, wide);
    return __builtin_convertvector(product + __builtin_convertvector(c, wide), simt_freg);
#endif
}

#endif
