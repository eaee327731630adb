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
/* As many doubles as a register has floats. */
typedef double simt_dreg_pair __attribute__((vector_size(2 * sizeof(simt_freg))));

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

SIMT_INLINE_ simt_dreg simt_dreg_mad(simt_dreg a, simt_dreg b, simt_dreg c)
{
    return SIMT_ISA_FUSES ? simt_dreg_fma(a, b, c) : a * b + c;
}

/* a * b + c where the two nearly cancel, so that the product must not be rounded. */
SIMT_INLINE_ simt_freg simt_freg_residual(simt_freg a, simt_freg b, simt_freg c)
{
#if SIMT_ISA_FUSES
    return simt_freg_fma(a, b, c);
#else
    simt_dreg_pair product =
        __builtin_convertvector(a, simt_dreg_pair) * __builtin_convertvector(b, simt_dreg_pair);
    return __builtin_convertvector(product + __builtin_convertvector(c, simt_dreg_pair), simt_freg);
#endif
}

#endif
