/* Logarithms of floats, inline. Not for use by programs. */
#ifndef SIMT_KERNEL_MATH_LOGARITHM_H
#define SIMT_KERNEL_MATH_LOGARITHM_H

#include <simt/kernel/math/exponential.h>

/* A positive number as (1 + f) * 2^e, where 1 + f is between sqrt(1/2) and sqrt(2). */
typedef struct simt_split {
    simt_freg f, e;
} simt_split;

SIMT_INLINE_ simt_split simt_split_normal(simt_freg x)
{
    simt_ureg shifted = (simt_ureg)x - (simt_ureg)simt_freg_of(0x1.6a09e6p-1f);
    simt_freg mantissa = (simt_freg)((simt_ureg)x - (shifted & 0xff800000));
    return (simt_split){mantissa - 1, __builtin_convertvector((simt_ireg)shifted >> 23, simt_freg)};
}

SIMT_INLINE_ simt_split simt_split_any(simt_freg x)
{
    simt_ireg tiny = x < 0x1p-126f;
    simt_split split = simt_split_normal(simt_freg_pick(tiny, x * 0x1p23f, x));
    split.e -= (simt_freg)((simt_ireg)simt_freg_of(23) & tiny);
    return split;
}

SIMT_INLINE_ simt_freg simt_split_log(simt_split x)
{
    simt_freg rest = SIMT_POLYNOMIAL_(x.f, -0x1.fffff8p-2f, 0x1.55555p-2f, -0x1.000432p-2f,
                                      0x1.99a418p-3f, -0x1.5425c2p-3f, 0x1.226e36p-3f,
                                      -0x1.0f3ffep-3f, 0x1.085f36p-3f, -0x1.384114p-4f);
    return simt_freg_mad(x.e, simt_freg_of(SIMT_LN_2_), simt_freg_mad(x.f * x.f, rest, x.f));
}

SIMT_INLINE_ simt_freg simt_split_log2(simt_split x)
{
    simt_freg rest = SIMT_POLYNOMIAL_(
        x.f, 0x1.49d09cp-26f, -0x1.71547p-1f, 0x1.ec7094p-2f, -0x1.715af8p-2f, 0x1.277f4cp-2f,
        -0x1.eaa42p-3f, 0x1.a2c974p-3f, -0x1.87e474p-3f, 0x1.7f221cp-3f, -0x1.c3f816p-4f);
    return x.e + simt_freg_residual(x.f, simt_freg_of(SIMT_LOG2_E_), x.f * rest);
}

SIMT_INLINE_ simt_freg simt_split_fast_log2(simt_split x)
{
    simt_freg slope =
        SIMT_POLYNOMIAL_(x.f, 0x1.715472p0f, -0x1.7155bap-1f, 0x1.ec7b36p-2f, -0x1.70ba68p-2f,
                         0x1.2599e2p-2f, -0x1.0017fep-2f, 0x1.e502d6p-3f, -0x1.2a337p-3f);
    return simt_freg_mad(x.f, slope, x.e);
}

/* Mends `result` where x is not a positive finite number. */
SIMT_INLINE_ simt_freg simt_freg_mend_log(simt_freg x, simt_freg result)
{
    result = simt_freg_pick(x < INFINITY, result, x);
    result = simt_freg_pick(x == 0, simt_freg_of(-INFINITY), result);
    return simt_freg_pick(x < 0, simt_freg_of(NAN), result);
}

SIMT_INLINE_ bool simt_any_not_positive_normal(vfloat x)
{
    return simt_any_above((vuint)x - 0x00800000, 0x7effffff);
}

#define SIMT_DEFINE_LOGARITHM_(name)                                                      \
    SIMT_INLINE_ simt_freg simt_freg_usual_##name(simt_freg x)                            \
    {                                                                                     \
        return simt_split_##name(simt_split_normal(x));                                   \
    }                                                                                     \
    SIMT_INLINE_ simt_freg simt_freg_any_##name(simt_freg x)                              \
    {                                                                                     \
        return simt_freg_mend_log(x, simt_split_##name(simt_split_any(x)));               \
    }                                                                                     \
    SIMT_DEFINE_TWO_PATHS_(name, simt_any_not_positive_normal(x), simt_freg_usual_##name, \
                           simt_freg_any_##name)
SIMT_DEFINE_LOGARITHM_(log)
SIMT_DEFINE_LOGARITHM_(log2)
SIMT_DEFINE_LOGARITHM_(fast_log2)

SIMT_INLINE_ vfloat simt_fast_log_float(vfloat x)
{
    return simt_fast_log2_float(x) * SIMT_LN_2_;
}

SIMT_INLINE_ vfloat simt_fast_log10_float(vfloat x)
{
    return simt_log_float(x) * 0x1.bcb7b2p-2f;
}

#endif
