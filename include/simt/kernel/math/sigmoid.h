/* The S-shaped functions: tanh, the error function and its relatives. Not for use by programs. */
#ifndef SIMT_KERNEL_MATH_SIGMOID_H
#define SIMT_KERNEL_MATH_SIGMOID_H

#include <simt/kernel/math/library.h>
#include <simt/kernel/math/logarithm.h>

/* The lesser of the two, and `limit` for a NaN. */
SIMT_INLINE_ simt_freg simt_freg_at_most(simt_freg x, float limit)
{
    return simt_freg_pick(x < limit, x, simt_freg_of(limit));
}

SIMT_INLINE_ simt_freg simt_freg_tanh(simt_freg x)
{
    simt_freg a = simt_freg_abs(x), square = a * a;
    simt_freg rest = SIMT_POLYNOMIAL_(square, -0x1.555532p-2f, 0x1.110702p-3f, -0x1.b83844p-5f,
                                      0x1.520f2ap-6f, -0x1.7583a4p-8f);
    simt_freg small = simt_freg_mad(square * rest, a, a);
    simt_freg large = 1 - 2 / (simt_freg_usual_exp(simt_freg_at_most(a + a, 20)) + 1);
    return simt_freg_flip(simt_freg_pick(a >= 0.625f, large, small), (simt_ureg)x);
}
SIMT_DEFINE_MAP_(tanh, float, simt_freg_tanh)

SIMT_INLINE_ simt_freg simt_freg_erf(simt_freg x)
{
    simt_freg a = simt_freg_abs(x), square = a * a, past_one = simt_freg_at_most(a, 4) - 1;
    simt_freg rest =
        SIMT_POLYNOMIAL_(square, 0x1.06eba8p-3f, -0x1.81273ep-2f, 0x1.ce2ce6p-4f, -0x1.b7f71ap-6f,
                         0x1.53f226p-8f, -0x1.a35186p-11f, 0x1.4772cp-14f);
    simt_freg log2_erfc =
        SIMT_POLYNOMIAL_(past_one, -0x1.558eaep1f, -0x1.e75308p1f, -0x1.37661ap0f, -0x1.e90d6ep-5f,
                         0x1.c8fc4ap-7f, -0x1.37878cp-9f, 0x1.99ff08p-13f);
    simt_freg small = simt_freg_mad(rest, a, a), large = 1 - simt_freg_usual_exp2(log2_erfc);
    return simt_freg_flip(simt_freg_pick(a >= 1, large, small), (simt_ureg)x);
}
SIMT_DEFINE_MAP_(erf, float, simt_freg_erf)

/* The tail beyond a is exp(-a^2 / 2) P((a - 3) / (a + 3)) / (a + 1). The exponential magnifies the
 * rounding of its argument, so what that loses is put back. */
SIMT_INLINE_ simt_freg simt_freg_normcdf(simt_freg x)
{
    simt_freg a = simt_freg_pick(simt_freg_abs(x) > 14.4f, simt_freg_of(14.4f), simt_freg_abs(x));
    simt_freg q = (a - 3) / (a + 3), exponent = a * (-0.5f * a);
    SIMT_HIDE_(exponent);
    simt_freg lost = simt_freg_residual(a, -0.5f * a, -exponent);
    simt_freg p = SIMT_POLYNOMIAL_(q, 0x1.f1b89cp-2f, -0x1.8b5fd4p-4f, -0x1.0d392ap-6f,
                                   0x1.720566p-5f, -0x1.746524p-6f, 0x1.275e48p-10f, 0x1.884bf8p-9f,
                                   -0x1.12c928p-12f, -0x1.d11098p-12f, -0x1.057d32p-14f);
    simt_power bell = simt_power_exp(exponent);
    bell.fraction = simt_freg_mad(bell.fraction, lost, bell.fraction) * p / (a + 1);
    simt_freg tail = simt_scale_any(bell);
    SIMT_HIDE_(tail);
    return simt_freg_pick(x < 0, tail, 1 - tail);
}
SIMT_DEFINE_MAP_(normcdf, float, simt_freg_normcdf)

/* erfc(z) / 2 for z = -x / sqrt(2), likewise corrected for the rounding of z. */
SIMT_OUTLINE_ vdouble simt_normcdf_double(vdouble x)
{
    const vdouble root_half = simt_splat_double(0x1.6a09e667f3bcdp-1);
    vdouble z = simt_multiply_double(-x, root_half);
    vdouble lost = simt_fma_double(x, simt_splat_double(0x1.bdd3413b26456p-55),
                                   simt_fma_double(-x, root_half, -z));
    vdouble correction = (vdouble)((vlong)(-2 * z * lost) & (z > 0) & (z < 30));
    vdouble erfc_z = simt_erfc_double(z);
    return 0.5 * simt_fma_double(erfc_z, correction, erfc_z);
}

/* erfinv(x) / x to about 25 bits, from w = -log(1 - x^2). */
SIMT_INLINE_ simt_dreg simt_dreg_erfinv_slope(simt_dreg w)
{
    simt_dreg u = 1 - 14 / (w + 7);
    return simt_dreg_sqrt(w + 7) *
           SIMT_DOUBLE_POLYNOMIAL_(
               u, 0x1.5353926bded3fp-1, 0x1.7a1053948600fp-2, -0x1.3a3ac4a7419a3p-5,
               -0x1.352f603474e59p-5, 0x1.615f58e71de89p-4, -0x1.ba32adc51c583p-6,
               -0x1.833f48a798ef6p-4, 0x1.1723915fed6e4p-4, 0x1.beea33f209e73p-4,
               -0x1.3f5fee8e3603fp-4, -0x1.e9c5d962992a9p-4, 0x1.84175a5527093p-5,
               0x1.974b51105e0d3p-4, 0x1.9e517516d1d6ap-10, -0x1.5190a339e5968p-5,
               -0x1.e102df845d3cep-7);
}
SIMT_DEFINE_MAP_(erfinv_slope, double, simt_dreg_erfinv_slope)

SIMT_OUTLINE_ vfloat simt_erfinv_float(vfloat x)
{
    vdouble wide = simt_double_from_float(x);
    vfloat w = -simt_log_float(simt_float_from_double(1 - wide * wide));
    return simt_float_from_double(wide * simt_erfinv_slope_double(simt_double_from_float(w)));
}

/* One step of Halley's method triples the digits. Near 1, only erfc can measure the error. */
SIMT_OUTLINE_ vdouble simt_erfinv_double(vdouble x)
{
    const double half_root_pi = 0x1.c5bf891b4ef6bp-1;
    vdouble a = simt_abs_double(x);
    vdouble y =
        simt_multiply_double(a, simt_erfinv_slope_double(-simt_log_double((1 - a) * (1 + a))));
    vdouble excess = simt_pick_double(simt_truth_long(a < 0.5), simt_erf_double(y) - a,
                                      (1 - a) - simt_erfc_double(y));
    vdouble step = excess * half_root_pi * simt_exp_double(y * y);
    vdouble better = y - step / simt_fma_double(y, step, simt_splat_double(1));
    return simt_copysign_double(simt_pick_double(simt_truth_long(a == 1), y, better), x);
}

#endif
